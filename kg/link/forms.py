"""Making a form comparable: its abbreviations written out, its generic tail gone, its vocabulary entries."""

import re
from collections.abc import Mapping

from msgspec import Struct

from kg.link.spelling import DATASET_TAILS, TAILS, Words, core_of, is_coded, key_of, words_of
from kg.link.vocabulary import Entry, Vocabulary
from kg.link.wordlists import word_table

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


class NameReader:
    """Turns forms into names, reading each distinct form once."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._names: dict[str, Name] = {}

    def name(self, form: str, defined: Mapping[str, Words], is_dataset: bool = False) -> Name:
        """A form as a paper with these abbreviations means it."""
        if " " in form and (is_dataset or (defined and any(short in form for short in defined))):
            return self._read_name(form, defined, is_dataset)
        if (name := self._names.get(form)) is None:
            name = self._names[form] = self._read_name(form, {}, False)
        return name

    def meaning(self, long_form: str) -> Words:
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
