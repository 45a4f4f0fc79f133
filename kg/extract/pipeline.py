"""The spaCy pipeline that turns texts into extractions. Importing it registers the three components."""

from collections.abc import Iterable, Iterator
from itertools import tee
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc
from spacy.vocab import Vocab

from kg.extract import sentences  # noqa: F401 (registers the component)
from kg.extract.entities import sentence_spans
from kg.records import Extraction


class SpaceTokenizer:
    """The components work on characters, so a build can skip the cost of English rules."""

    def __init__(self, vocab: Vocab) -> None:
        self.vocab = vocab

    def __call__(self, text: str) -> Doc:
        words: list[str] = []
        spaces: list[bool] = []
        for line in text.split("\n"):
            *inner, last = line.split(" ")
            words += [word or " " for word in inner] + [last] * bool(last) + ["\n"]
            spaces += [bool(word) for word in inner] + [False] * (1 + bool(last))
        return Doc(self.vocab, words[:-1], spaces[:-1])


def make_pipeline(model: Path | None, threads: int | None) -> Language:
    nlp = Language(Vocab(), create_tokenizer=lambda nlp: SpaceTokenizer(nlp.vocab), max_length=2**30)
    nlp.add_pipe("kg_sentences")
    nlp.add_pipe("kg_abbreviations")
    nlp.add_pipe("kg_entities", config={"model": model and str(model), "threads": threads, "annotate": False})
    return nlp


def run_pipeline(texts: Iterable[str], model: Path | None, threads: int | None) -> Iterator[Extraction]:
    texts, copies = tee(texts)  # Doc.text is joined anew on every use
    for doc, text in zip(make_pipeline(model, threads).pipe(texts), copies, strict=True):
        vector = doc._.kg_vector.astype("<f2").tobytes()
        yield Extraction(doc._.kg_terms, sentence_spans(doc, text), doc._.kg_abbreviations, vector)
