"""Which column holds which part of a record."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from kg.errors import InputError


class Layout(NamedTuple):
    """The meaning of one set of column names."""

    #: For each part of a record, its columns, best first.
    parts: dict[str, tuple[str, ...]]
    #: The user's own columns, each with the name of its field.
    own: dict[str, str]

    @property
    def has_text(self) -> bool:
        return "title" in self.parts or "abstract" in self.parts


@cache
def known_names(section: str) -> dict[str, tuple[str, ...]]:
    """One section of `columns.toml`."""
    table = tomllib.loads(files("kg.sources").joinpath("columns.toml").read_text("utf-8"))[section]
    return {part: tuple(names.split()) for part, names in table.items()}


@lru_cache(maxsize=4096)
def column_key(name: str) -> str:
    """Equal for "Abstract Note", "abstractNote" and "ABSTRACT_NOTE"."""
    return re.sub(r"[\W_]+", "", name.casefold())


def check_column_choices(columns: Mapping[str, str]) -> None:
    """Raises InputError if the user assigns a column to something that is no part of a record."""
    for part in columns:
        if part not in known_names("parts"):
            raise InputError(f"A paper has no {part!r}. Choose from: {', '.join(known_names('parts'))}.")


def layout_of(names: Iterable[str], choices: Mapping[str, str]) -> Layout:
    """What these columns mean, given the user's own choices."""
    return _layout(tuple(names), tuple(choices.items()))


@lru_cache(maxsize=1024)
def _layout(names: tuple[str, ...], choices: tuple[tuple[str, str], ...]) -> Layout:
    free: dict[str, list[str]] = {}
    for name in names:
        free.setdefault(column_key(name), []).append(name)
    parts = {part: tuple(free.get(column_key(column), ())) for part, column in choices}
    for _, column in choices:
        free.pop(column_key(column), None)
    for part, keys in known_names("parts").items():
        if not parts.get(part):
            parts[part] = tuple(name for key in keys for name in free.get(key, ()))
            for key in keys:
                if key != "pmid":  # an id of last resort, and worth keeping beside a better one
                    free.pop(key, None)
    if parts["title"] and not parts["abstract"]:
        weak = next((key for key in known_names("weak")["abstract"] if key in free), None)
        parts["abstract"] = tuple(free.pop(weak)) if weak else ()
    own = {name: field_name(name) for key, same in free.items() if _is_kept(key) for name in same}
    return Layout({part: found for part, found in parts.items() if found}, own)


def _is_kept(key: str) -> bool:
    bookkeeping = known_names("bookkeeping")
    return bool(key) and key not in bookkeeping["names"] and not key.startswith(bookkeeping["prefixes"])


def field_name(column: str) -> str:
    """A column's name as a query writes it.

    >>> field_name("Cited by"), field_name("DECISION"), field_name("reviewScore")
    ('cited_by', 'decision', 'reviewScore')
    """
    name = re.sub(r"\W+", "_", column).strip("_")
    return name if name[:1].islower() else name.lower()
