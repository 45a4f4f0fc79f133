"""The `kg_entities` component: typed entities with roles, and the text's vector, from one encoder pass."""

import os
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import msgspec
from spacy.language import Language
from spacy.tokens import Doc
from spacy.tokens import Span as TokenSpan
from spacy.util import filter_spans

from kg.extract import abbreviations  # noqa: F401 (registers the extension that is read here)
from kg.extract.model_folder import model_version
from kg.extract.rescoring import rescore
from kg.extract.span_model import Prediction, SpanModel
from kg.extract.terms import decide_terms
from kg.records import Settings, Span, Term

# Stored as plain lists, so that Doc.to_bytes and nlp.pipe(n_process=...) can carry them.
Doc.set_extension("kg_term_rows", default=(), force=True)
Doc.set_extension(
    "kg_terms", getter=lambda doc: msgspec.convert(doc._.kg_term_rows, tuple[Term, ...]), force=True
)
Doc.set_extension("kg_vector", default=None, force=True)
TokenSpan.set_extension("kg_role", default=None, force=True)
TokenSpan.set_extension("kg_confidence", default=None, force=True)


def sentence_spans(doc: Doc, text: str) -> tuple[Span, ...]:
    """The sentences of `doc`, whose text is `text`, without the space around them."""
    if not len(doc) or not doc.has_annotation("SENT_START"):
        return ((0, len(text)),) if text.strip() else ()
    parts = ((s.start_char, text[s.start_char : s.end_char]) for s in doc.sents)
    return tuple((at + len(s) - len(s.lstrip()), at + len(s.rstrip())) for at, s in parts if s.strip())


@lru_cache(maxsize=2)
def _load(model: Path | None, version: str) -> SpanModel:
    """`version` is part of the key, so that a folder trained anew is loaded anew."""
    return SpanModel(model)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class _Reading(NamedTuple):
    doc: Doc
    text: str
    sentences: tuple[Span, ...]
    prediction: Future[Prediction]


class EntityExtractor:
    """Sets `doc._.kg_terms` (every `Term` down to the confidence floor) and `doc._.kg_vector`.

    With `annotate`, mentions of terms that reach `min_confidence` also become `doc.spans["kg"]`, labelled
    by type and with `span._.kg_role` and `span._.kg_confidence`, and fill the gaps in `doc.ents`.
    """

    def __init__(
        self, model: Path | None, threads: int | None, min_confidence: float, annotate: bool
    ) -> None:
        self._model = _load(model, model_version(model))
        self._threads = threads or _cores()
        self._min_confidence = min_confidence
        self._annotate = annotate

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 0) -> Iterator[Doc]:
        """The encoder runs on the pool, without the GIL, while this thread decodes what came before."""
        pool = ThreadPoolExecutor(self._threads)
        waiting: deque[_Reading] = deque()
        try:
            for doc in docs:
                text = doc.text
                sentences = sentence_spans(doc, text)
                prediction = pool.submit(self._model.predict, text, {start for start, _ in sentences})
                waiting.append(_Reading(doc, text, sentences, prediction))
                if len(waiting) > 4 * self._threads:
                    yield self._finish(waiting.popleft())
            yield from map(self._finish, waiting)
        finally:
            pool.shutdown(cancel_futures=True)

    def _finish(self, reading: _Reading) -> Doc:
        doc, text, sentences, _ = reading
        windows, vector = reading.prediction.result()
        weights = self._model.config.weights
        windows = [rescore(text, window, self._model.lexicon, weights) for window in windows]
        terms = decide_terms(text, windows, sentences, doc._.kg_abbreviations, weights)
        doc._.kg_term_rows, doc._.kg_vector = msgspec.to_builtins(terms), vector
        if self._annotate:
            self._mark(doc, [term for term in terms if term.confidence >= self._min_confidence])
        return doc

    @staticmethod
    def _mark(doc: Doc, terms: Iterable[Term]) -> None:
        spans = []
        for term in terms:
            for mention in term.mentions:
                span = doc.char_span(*mention, label=term.type.upper(), alignment_mode="expand")
                if span is not None:
                    span._.kg_role, span._.kg_confidence = term.role, term.confidence
                    spans.append(span)
        doc.spans["kg"] = sorted(spans, key=lambda span: span.start)
        free = [span for span in filter_spans(spans) if not any(token.ent_type for token in span)]
        doc.set_ents(free, default="unmodified")


@Language.factory(
    "kg_entities",
    default_config={
        "model": None,
        "threads": None,
        "min_confidence": Settings().min_confidence,
        "annotate": True,
    },
    assigns=["doc.ents", "doc.spans", "doc._.kg_terms", "doc._.kg_vector"],
)
def make_entity_extractor(
    nlp: Language, name: str, model: str | None, threads: int | None, min_confidence: float, annotate: bool
) -> EntityExtractor:
    return EntityExtractor(Path(model) if model else None, threads, min_confidence, annotate)
