"""The library: a graph's source records and cached extractions, and the papers derived from them."""

from kg.library.entries import Entry, admit, record_digest
from kg.library.keys import digest
from kg.library.papers import Derived, derive_papers
from kg.library.store import Library, create_library, open_library

__all__ = [
    "Derived",
    "Entry",
    "Library",
    "admit",
    "create_library",
    "derive_papers",
    "digest",
    "open_library",
    "record_digest",
]
