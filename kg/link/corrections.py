"""Reading the user's corrections file: TOML, one table a rule."""

import difflib
import re
import tomllib
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from kg.errors import CorrectionsError
from kg.filenames import CORRECTIONS_FILE
from kg.records import ENTITY_TYPES, ROLES, EntityType, Role

Text = Annotated[str, Meta(pattern=r"[^\W_]")]


class Rule(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """One table of the file."""

    #: The file and line, for messages.
    place: str = CORRECTIONS_FILE


class Term(Rule, frozen=True, kw_only=True):
    """An entity of the user's own, linked wherever one of its names stands."""

    name: Text
    type: EntityType
    other_names: tuple[Text, ...] = ()
    role: Role | None = None
    generic: bool = False


class Split(Rule, frozen=True, kw_only=True):
    """A name leaves its entity; or, in the given papers only, means another."""

    name: Text
    papers: tuple[Text, ...] = ()
    into: Text | None = None


class Merge(Rule, frozen=True, kw_only=True):
    """The named entities become one, under the first name."""

    names: Annotated[tuple[Text, ...], Meta(min_length=2)]


class Rename(Rule, frozen=True, kw_only=True):
    """An entity gets a new label and keeps its id."""

    name: Text
    to: Text


class Retype(Rule, frozen=True, kw_only=True):
    """An entity gets another type."""

    name: Text
    type: EntityType


class Ban(Rule, frozen=True, kw_only=True):
    """The named entities leave the graph."""

    names: Annotated[tuple[Text, ...], Meta(min_length=1)]


class Broader(Rule, frozen=True, kw_only=True):
    """An entity has exactly these parents."""

    name: Text
    parents: tuple[Text, ...]


class Add(Rule, frozen=True, kw_only=True):
    """One edge is added, or gets another role."""

    paper: Text
    entity: Text
    role: Role
    type: EntityType | None = None


class Drop(Rule, frozen=True, kw_only=True):
    """One edge is taken out."""

    paper: Text
    entity: Text


class Corrections(Struct, frozen=True):
    """All the user's rules, in the order in which they apply."""

    rules: tuple[Rule, ...] = ()


#: Each kind of rule by its table's name, in the order in which the kinds apply.
_KINDS = {
    kind.__name__.lower(): kind for kind in (Term, Split, Merge, Rename, Retype, Add, Drop, Broader, Ban)
}
_Kind = TypeVar("_Kind", bound=Rule)


def corrections_template() -> str:
    """The commented file that a new graph starts with. It holds an example of each rule, and no rule."""
    return (files("kg.link") / "data" / CORRECTIONS_FILE).read_text("utf-8")


def read_corrections(path: Path) -> Corrections:
    """The rules in a file; none if there is no such file. A mistake raises `CorrectionsError`."""
    try:
        text = path.read_text("utf-8-sig")
        tables = tomllib.loads(text)
    except FileNotFoundError:
        return Corrections()
    except OSError as error:
        raise CorrectionsError(f"{path} cannot be read: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise CorrectionsError(f"{path} is not UTF-8 text. Save it as UTF-8.") from error
    except tomllib.TOMLDecodeError as error:
        raise CorrectionsError(f'{path}: {error}.\nThe file is TOML: write name = "text".') from error

    for name, rows in tables.items():
        if name not in _KINDS or not isinstance(rows, list) or not all(isinstance(r, dict) for r in rows):
            close = difflib.get_close_matches(name.lower(), _KINDS, 1) or _KINDS
            raise CorrectionsError(
                f"{_places(path, text, name, 1)[0]}: {name!r} starts no rule.\n"
                f"Start it with a line {' or '.join(f'[[{kind}]]' for kind in close)}."
            )
    return Corrections(
        tuple(
            _rule(kind, row, place)
            for name, kind in _KINDS.items()
            if (rows := tables.get(name))
            for row, place in zip(rows, _places(path, text, name, len(rows)), strict=True)
        )
    )


def _places(path: Path, text: str, name: str, count: int) -> list[str]:
    """Where each of a kind's tables starts. TOML parsers keep no lines, so the headers are counted."""
    header = re.compile(rf"\s*\[+\s*{re.escape(name)}\s*\]")
    lines = [number for number, line in enumerate(text.split("\n"), 1) if header.match(line)]
    if len(lines) >= count:
        return [f"{path}, line {number}" for number in lines[:count]]
    return [f"{path}, key {name!r} number {number + 1}" for number in range(count)]


def _rule(kind: type[_Kind], row: dict[str, Any], place: str) -> _Kind:
    try:
        return msgspec.convert(row | {"place": place}, kind)
    except msgspec.ValidationError as error:
        problem = re.sub(r"Expected `str` matching regex '.*'", "Expected a name", str(error))
        if "enum" in problem:
            advice = f"Choose from {', '.join(ROLES if '$.role' in problem else ENTITY_TYPES)}."
        else:
            advice = f"Its keys are {', '.join(key for key in kind.__struct_fields__ if key != 'place')}."
        raise CorrectionsError(
            f"{place}: in [[{kind.__name__.lower()}]]: {problem.replace('`$.', '`')}.\n{advice}"
        ) from error
