"""The packaged vocabulary: the field's common entities, with their names, types and parents."""

from collections.abc import Iterable, Mapping
from functools import cache, cached_property
from importlib.resources import files
from typing import cast

from msgspec import Struct

from kg.link.spelling import Words, core_of, is_coded, key_of, slug_of, token_words, words_of
from kg.link.wordlists import word_table
from kg.records import EntityType


class Entry(Struct, frozen=True, eq=False, gc=False):
    """One row of the vocabulary."""

    label: str
    type: EntityType
    #: Empty, "generic", or "junk" for a phrase that is never an entity.
    flag: str
    #: The label, then its other names.
    names: tuple[str, ...]
    #: The labels of its parents.
    broader: tuple[str, ...]

    @property
    def id(self) -> str:
        """The entity's id in every graph."""
        return slug_of(self.label)


class Vocabulary:
    """Entries by name."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self.by_label = {entry.label: entry for entry in entries}
        #: Every entry that a key can mean. More than one makes the name ambiguous.
        self.by_key: dict[str, tuple[Entry, ...]] = {}
        phrases: list[tuple[str, Words, Entry]] = []
        short: list[tuple[str, str, Entry]] = []
        for entry in self.by_label.values():
            for name in entry.names:
                words = words_of(name)
                key = "".join(words)
                if entry not in (known := self.by_key.get(key, ())):
                    self.by_key[key] = (*known, entry)
                if " " in name:
                    phrases.append((name, words, entry))
                elif " " in entry.label and is_coded(name):
                    short.append((name.removesuffix("s"), key, entry))

        #: The words behind each abbreviation that has one meaning.
        self.expansions = {
            name: words_of(entry.label)
            for name, key, entry in short
            if len(self.by_key[key]) == 1
            and entry.type != "dataset"
            and name[0].lower() == entry.label[0].lower()
        } | {name: words_of(long) for name, long in word_table("abbreviations").items()}
        #: Entries by their names written out and without generic tails; a second choice after `by_key`.
        self.by_core: dict[str, Entry] = {}
        for name, words, entry in phrases:
            core = core_of(words if name.islower() else self.written_out(name, {}))
            if core is not words and entry.flag != "junk":
                self.by_core.setdefault("".join(core), entry)

    def written_out(self, phrase: str, defined: Mapping[str, Words]) -> Words:
        """A phrase's words with its abbreviations expanded, by the paper's own definitions first."""
        words: Words = ()
        for token in phrase.split():
            if not is_coded(token):
                words += token_words(token)
                continue
            for part in (token,) if token in defined else token.split("-"):
                short = part.removesuffix("s")
                words += defined.get(short) or self.expansions.get(short) or token_words(part)
        return words

    def only(self, key: str) -> Entry | None:
        """The entity that a key means, if it means just one."""
        entries = self.by_key.get(key)
        if entries is None:
            return self.by_core.get(key)
        return entries[0] if len(entries) == 1 and entries[0].flag != "junk" else None

    def clear_names(self, entry: Entry) -> list[str]:
        """An entry's other names that mean nothing else."""
        return [name for name in entry.names[1:] if len(self.by_key[key_of(name)]) == 1]

    @cached_property
    def ids(self) -> frozenset[str]:
        """The ids that no other entity may take."""
        return frozenset(entry.id for entry in self.by_label.values())

    @cached_property
    def common_words(self) -> frozenset[str]:
        """The words that some name writes in lower case, and which are therefore no proper nouns."""
        text = " ".join(name for entry in self.by_label.values() for name in entry.names)
        return frozenset(filter(str.islower, set(text.replace("-", " ").split())))


def read_entries(table: str) -> list[Entry]:
    """The rows of a tab-separated table with a header: name, type, flag, other_names, broader."""
    entries = []
    for line in table.splitlines()[1:]:
        label, kind, flag, others, broader = line.split("\t")
        names = (label, *others.split(" | ")) if others else (label,)
        entries.append(
            Entry(label, cast(EntityType, kind), flag, names, tuple(broader.split(" | ")) if broader else ())
        )
    return entries


@cache
def packaged_vocabulary() -> Vocabulary:
    """The vocabulary of `data/entities.tsv`, loaded once."""
    return Vocabulary(read_entries((files("kg.link") / "data" / "entities.tsv").read_text("utf-8")))
