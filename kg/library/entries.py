"""The stored records, and how newly read ones replace their earlier versions."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import msgspec

from kg.library.keys import digest
from kg.library.likeness import Traits, are_versions, contradict
from kg.records import Record


class Entry(NamedTuple):
    """A cleaned record and the name of the file that it was first read from."""

    record: Record
    source: str


def record_digest(record: Record) -> str:
    return digest(msgspec.json.encode(record))


def admit(stored: Mapping[str, Entry], read: Mapping[str, Entry]) -> dict[str, Entry]:
    """The entries after a build, by digest. Records that are read together never replace each other."""
    new = {key: entry for key, entry in read.items() if key not in stored}
    origins = {_origin(entry) for entry in new.values()}
    earlier = defaultdict(list)
    for key, entry in stored.items():
        if key not in read and _origin(entry) in origins:
            traits = Traits(entry.record)
            for agreement in _agreements(entry, traits):
                earlier[agreement].append((key, traits))
    replaced = set()
    for entry in new.values() if earlier else ():
        traits = Traits(entry.record)
        for agreement in _agreements(entry, traits):
            replaced |= {key for key, old in earlier.get(agreement, ()) if _replaces(traits, old)}
    return {key: entry for key, entry in stored.items() if key not in replaced} | new


def _origin(entry: Entry) -> tuple[str, str]:
    """A record is known by its id. One without an id is known by its file, which the user may edit."""
    return (entry.record.id, "") if entry.record.id else ("", entry.source)


def _agreements(entry: Entry, traits: Traits) -> Iterable[tuple[tuple[str, str], str | bytes]]:
    return ((_origin(entry), value) for value in (entry.record.doi, traits.title, traits.abstract) if value)


def _replaces(new: Traits, old: Traits) -> bool:
    if not are_versions(new, old):
        return False
    if new.record.id:
        return True
    # A file's name is weaker evidence than an id: successive exports are often all called the same.
    if old.abstract and not new.abstract:
        return False
    same_doi = bool(new.record.doi) and new.record.doi == old.record.doi
    same_publication = (new.record.year, new.surnames, new.identifiers) == (
        old.record.year,
        old.surnames,
        old.identifiers,
    )
    return same_doi or same_publication or not contradict(new, old)
