"""One input as the formats see it, and what they make of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from kg.errors import InputError

#: One paper under the column names of its source.
Row = Mapping[str, Any]


class Problem(Struct, frozen=True):
    """A record that could not be read ("broken"), or a file or entry that is no paper ("passed_over")."""

    source: str
    #: Such as "line 12"; empty where the whole file is meant.
    place: str
    message: str
    kind: Literal["broken", "passed_over"] = "broken"

    def __str__(self) -> str:
        return (
            f"{self.source}, {self.place}: {self.message}" if self.place else f"{self.source}: {self.message}"
        )


class Entry(NamedTuple):
    """A row, and where it stands in its file."""

    place: str
    row: Row


class NotPapersError(InputError):
    """A file is sound, but is no list of papers."""


class BrokenRecordError(InputError):
    """One record cannot be used; the others can."""


@dataclass(frozen=True)
class Source:
    """The unpacked content of one file."""

    name: str
    data: bytes
    #: The user's own choice of columns, such as {"abstract": "Summary"}.
    columns: Mapping[str, str] = field(default_factory=dict)
    #: The user named the format, so the content need not prove that it is papers.
    trusted: bool = False

    @cached_property
    def text(self) -> str:
        """The content as text, with `\\n` for every kind of line end."""
        from bs4.dammit import UnicodeDammit

        text = UnicodeDammit(self.data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
        # Files that were joined with `cat` have byte-order marks in the middle.
        return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")

    def broken(self, place: str, message: str) -> Problem:
        return Problem(self.name, place, message, "broken")

    def passed_over(self, place: str, message: str) -> Problem:
        return Problem(self.name, place, message, "passed_over")
