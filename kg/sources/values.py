"""Cells and JSON values as text, years, lists and numbers."""

import ast
import datetime
import math
import re
import warnings
from collections.abc import Mapping
from numbers import Integral, Real
from typing import Any

from kg.records import FieldValue
from kg.sources.limits import MAX_NESTING, MAX_TEXT_CHARACTERS
from kg.sources.source import BrokenRecordError

#: What spreadsheets, R and pandas write for a missing value.
_MISSING = {
    "", "NA", "N/A", "n/a", "nan", "NaN", "NULL", "null", "<NA>", "NaT", "\\N",
    "#N/A", "#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!",
}  # fmt: skip
_YEAR = re.compile(r"(?<![\d.])(1[5-9]\d\d|20\d\d)(?:[01]\d[0-3]\d)?(?!\d)|(?<=\d\.)(19\d\d|20\d\d)$")
_GROUPED_YEAR = re.compile(r"([12])[,.'\s](\d{3})(?:[.,]0+)?")
_NUMBER = re.compile(r"[-+]?(?:0|[1-9]\d{0,14})(?:\.\d+)?(?:[eE][-+]\d\d?)?", re.ASCII)
#: "1,234" could be a decimal, so it stays text; these cannot.
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(?:(?:,\d{3}){1,4}\.\d+|(?:,\d{3}){2,4})", re.ASCII)
_BOOLEANS = {"true": True, "false": False}
#: From here on a number is a time in milliseconds since 1970, as pandas and OpenReview write dates.
MIN_MILLISECONDS = 10**10
MAX_INTEGER = 2**63 - 1


def plain(value: Any, depth: int = 0) -> Any:
    """A value as JSON would hold it, whatever library made it; None if it is missing."""
    if isinstance(value, str):
        if len(value) > MAX_TEXT_CHARACTERS * 10:  # only author lists come near this
            raise BrokenRecordError(f"a value is longer than the limit of {MAX_TEXT_CHARACTERS:,} characters")
        return None if value.strip() in _MISSING else value
    if value is None or isinstance(value, bool):
        return value
    if depth > MAX_NESTING:
        raise BrokenRecordError(f"nested deeper than the limit of {MAX_NESTING} levels")
    if isinstance(value, list | tuple | set | frozenset):
        items = sorted(value, key=str) if isinstance(value, set | frozenset) else value
        return [item for item in (plain(item, depth + 1) for item in items) if item is not None] or None
    if isinstance(value, Mapping):
        return {str(name): plain(item, depth + 1) for name, item in value.items()} or None
    if isinstance(value, Integral):
        return int(value) if abs(int(value)) <= MAX_INTEGER else str(value)
    if isinstance(value, Real):
        number = float(value)
        return _whole_if_possible(number) if math.isfinite(number) else None
    if hasattr(value, "tolist"):  # numpy's arrays and booleans
        return plain(value.tolist(), depth + 1)
    return plain(str(value).removesuffix(" 00:00:00"))


def _whole_if_possible(number: float) -> int | float:
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def as_text(value: Any) -> str:
    """A plain value as text. Paragraphs given as a list are joined; an object gives its name or text."""
    if isinstance(value, list):
        return "\n".join(map(as_text, value))
    if isinstance(value, dict):
        keys = ("value", "text", "name", "display_name", "title", "en")
        return next((as_text(value[key]) for key in keys if value.get(key)), "")
    return "" if value is None or isinstance(value, bool) else str(value)


def as_year(value: Any) -> int | None:
    """The year in a number or in any spelling of a date.

    >>> [as_year(text) for text in ("2021.0", "2019 Mar", "1989//", "14.03.2023", "2,020", "in press")]
    [2021, 2019, 1989, 2023, 2020, None]
    """
    if isinstance(value, int) and MIN_MILLISECONDS <= value < MIN_MILLISECONDS * 400:
        return datetime.datetime.fromtimestamp(value / 1000, datetime.UTC).year
    text = str(value).strip()
    match = _GROUPED_YEAR.fullmatch(text) or _YEAR.search(text)
    return int("".join(filter(None, match.groups()))) if match else None


def unpack_list(text: str) -> Any:
    """The list that pandas wrote into a cell as `['a', 'b']`; any other text as it is."""
    if not (text.startswith(("['", '["', "[{", "[]")) and text.endswith("]")):
        return text
    try:
        with warnings.catch_warnings(action="ignore"):  # LaTeX in a name is an invalid escape to Python
            return plain(ast.literal_eval(text)) or []
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return text


def as_list(value: Any, separators: str = ";|\n") -> list[str]:
    """The items of a list, or of a text split at the first of the separators that it has."""
    if isinstance(value, str):
        value = unpack_list(value)
    if isinstance(value, str):
        separator = next((mark for mark in separators if mark in value), None)
        value = value.split(separator) if separator else [value]
    items = (as_text(item).strip() for item in (value if isinstance(value, list) else [value]))
    return list(dict.fromkeys(filter(None, items)))


def as_field_value(text: str) -> FieldValue:
    """A number or truth value where the text is one. "007" is not."""
    text = text.strip()
    if _NUMBER.fullmatch(text) or _THOUSANDS.fullmatch(text):
        return _whole_if_possible(float(text.replace(",", "")))
    return _BOOLEANS.get(text.lower(), text) if len(text) <= 5 else text
