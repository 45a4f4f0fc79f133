"""Reading one paper's terms: which are kept, and what their names are once written out."""

import re
from collections.abc import Mapping

from msgspec import Struct

from kg.link.kinds import claims_name
from kg.link.spelling import DATASET_TAILS, TAILS, Words, core_of, is_coded, key_of, words_of
from kg.link.vocabulary import Entry, Vocabulary
from kg.link.wordlists import word_table
from kg.records import ENTITY_TYPES, EntityType, Extraction, Paper, Term

_LAST_WORDS = {word: key_of(other) for word, other in word_table("last_words").items()}
_ASIDE = re.compile(r" \([^()\s]*[A-Z][^()\s]*\)")


class Name(Struct, frozen=True, gc=False):
    """One form, made comparable."""

    text: str
    #: With abbreviations written out and without a generic tail.
    words: Words
    key: str
    #: An abbreviation or a coined name, not a phrase.
    coded: bool
    #: What it can mean in the vocabulary.
    entries: tuple[Entry, ...]


class Usage(Struct, frozen=True, gc=False):
    """One term of one paper, with its phrase, its short name, or both."""

    paper: Paper
    term: Term
    #: One for each of the term's forms.
    names: tuple[Name, ...]
    long: Name | None
    short: Name | None
    #: Made or moved by the user's corrections.
    corrected: bool = False
    #: Made by them: the user's word needs no guard.
    stated: bool = False

    @property
    def name(self) -> Name:
        """The phrase, or else the short name."""
        name = self.long or self.short
        assert name
        return name

    def score(self, kind: EntityType) -> float:
        """The model's probability that this is of the given type."""
        return self.term.type_scores[ENTITY_TYPES.index(kind)]

    def is_in_title(self) -> bool:
        """Whether the paper's title names it."""
        return any(end < self.paper.abstract_start for _, end in self.term.mentions[:1])

    def is_claimed(self) -> bool:
        """Whether the paper plainly gives this name to its own work."""
        return claims_name(self.paper, self.term.mentions)

    def is_capitalised(self) -> bool:
        """Whether the paper writes it as a name: with a capital where grammar asks for none."""
        if self.short:
            return True
        paper = self.paper
        if paper.title.startswith(f"{self.name.text}:") and " " not in self.name.text:
            return True
        offset, abstract = paper.abstract_start, paper.abstract
        inside = [
            abstract[start - offset]
            for start, _ in self.term.mentions
            if start > offset + 1 and abstract[start - offset - 2] not in ".?!"
        ]
        return bool(inside) and all(map(str.isupper, inside))


def confident_terms(extraction: Extraction, min_confidence: float) -> list[Term]:
    """The terms that become edges."""
    return [term for term in extraction.terms if term.confidence >= min_confidence]


def _long_and_short(names: tuple[Name, ...], is_proposed: bool) -> tuple[Name | None, Name | None]:
    """The first phrase and the first short name, except that a known one goes before an unknown one.

    Not so for a proposed thing, whose known name is likely the kind of thing that it is.
    """
    long: Name | None = None
    short: Name | None = None
    for name in names:
        # Beside a phrase, a capitalised word is the short name of a proposed thing: Nemesis, Self-Refine.
        is_short = name.coded or (
            is_proposed
            and long is not None
            and " " in long.text
            and " " not in name.text
            and name.text[0].isupper()
        )
        rival = short if is_short else long
        if rival is None or (name.entries and not rival.entries and not is_proposed):
            long, short = (long, name) if is_short else (name, short)
    return long, short


def _is_junk(usage: Usage) -> bool:
    """Whether a term is a phrase such as "method", and not a name that only looks like one, such as SCORE."""
    name = usage.name
    if not name.entries or name.entries[0].flag != "junk":
        return False
    return (
        name.text in name.entries[0].names
        if name.coded
        else not (usage.short and usage.term.role == "proposes")
    )


class UsageReader:
    """Turns terms into usages, reading each distinct form once."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._names: dict[str, Name] = {}

    def read(self, paper: Paper, extraction: Extraction, min_confidence: float) -> list[Usage]:
        """A paper's confident terms, without those that the vocabulary calls junk."""
        long_forms = {short.removesuffix("s"): long for short, long in extraction.abbreviations}
        defined = {short: self._meaning(long) for short, long in long_forms.items()}
        usages = []
        for term in confident_terms(extraction, min_confidence):
            names = tuple([self.name(form, defined, term.type == "dataset") for form in term.forms])
            long, short = _long_and_short(names, term.role == "proposes")
            if long is None and short and (phrase := long_forms.get(short.text.removesuffix("s"))):
                long = self.name(phrase, {}, term.type == "dataset")
            if long and short and long.key == short.key:  # "Llama 2" is a spelling of Llama-2, no expansion
                long = None
            usage = Usage(paper, term, names, long, short)
            if not _is_junk(usage):
                usages.append(usage)
        return usages

    def name(self, form: str, defined: Mapping[str, Words], is_dataset: bool = False) -> Name:
        """A form as a paper with these abbreviations means it."""
        if " " in form and (is_dataset or (defined and any(short in form for short in defined))):
            return self._read_name(form, defined, is_dataset)
        if (name := self._names.get(form)) is None:
            name = self._names[form] = self._read_name(form, {}, False)
        return name

    def _meaning(self, long_form: str) -> Words:
        """The words that stand for a defined abbreviation, the same in every paper that means the same."""
        entry = self._vocabulary.only(key_of(long_form))
        return words_of(entry.label if entry else long_form)

    def _read_name(self, form: str, defined: Mapping[str, Words], is_dataset: bool) -> Name:
        by_key, by_core = self._vocabulary.by_key, self._vocabulary.by_core
        text = _ASIDE.sub("", form) if "(" in form else form
        written = words_of(text)
        key = "".join(written) or text
        if " " not in text:
            return Name(text, written, key, is_coded(text), by_key.get(key, ()))

        front, _, last = text.rpartition(" ")
        tail = key_of(last)
        if key not in by_key and (
            (is_dataset and tail in DATASET_TAILS)
            or (tail in TAILS and is_coded(front) and self._is_whole(front))
        ):
            return self.name(front, defined, is_dataset)  # "CLIP model", "KITTI benchmark"

        words = written if is_dataset or text.islower() else self._vocabulary.written_out(text, defined)
        core = words if is_dataset else core_of(words)
        core_key = "".join(core) or text
        entries = by_key.get("".join(words)) or by_key.get(key) or by_key.get(core_key)
        if not entries:
            entry = by_core.get(core_key) or self._paraphrased(core)
            entries = (entry,) if entry else ()
        return Name(text, core, core_key, False, entries)

    def _is_whole(self, name: str) -> bool:
        """Whether a coded token names a method by itself, as in "CLIP model" and unlike "3D model"."""
        entries = self._vocabulary.by_key.get(key_of(name))
        if entries:
            return all(entry.type == "technique" for entry in entries)
        return len(name) > 3 and name[0].isalpha() and not name.rpartition("-")[2].islower()

    def _paraphrased(self, words: Words) -> Entry | None:
        """The entry for "rate of convergence" or for "actor-critic methods", which it words otherwise."""
        if words.count("of") == 1:
            middle = words.index("of")
            return self._vocabulary.only("".join(words[middle + 1 :] + words[:middle]))
        if len(words) < 2:
            return None
        front, last = "".join(words[:-1]), words[-1]
        if len(words) > 2 and last in ("method", "problem", "model"):
            entry = self._vocabulary.only(front)
            if entry and (entry.type == "technique" or (entry.type == "task" and last != "model")):
                return entry
        return self._vocabulary.only(front + _LAST_WORDS[last]) if last in _LAST_WORDS else None
