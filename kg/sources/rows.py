"""A row from any format to a record."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from kg.records import FieldValue, Record
from kg.sources.authors import parse_authors, separate_run_together, with_identifiers
from kg.sources.columns import Layout, column_key, field_name, known_names, layout_of
from kg.sources.limits import MAX_TEXT_CHARACTERS, MAX_TITLE_CHARACTERS, MAX_VALUES
from kg.sources.source import BrokenRecordError, Row
from kg.sources.values import as_field_value, as_list, as_text, as_year, plain, unpack_list

#: Their digits are no quantity: version 1.10 is not 1.1.
_CODE_NAME = re.compile(r"(?:.*_)?(?:version|eprint|code|section)|.*(?:_id|Id)")


def to_record(row: Row, choices: Mapping[str, str]) -> Record:
    """Raises BrokenRecordError if the row has neither title nor abstract, or is over a limit."""
    layout = layout_of(row, choices)
    found = {
        part: [value for name in names if (value := plain(row[name])) is not None]
        for part, names in layout.parts.items()
    }
    first = {part: values[0] for part, values in found.items() if values}
    title, abstract = _text(first, "title", MAX_TITLE_CHARACTERS), _text(first, "abstract")
    if not (title or abstract):
        raise BrokenRecordError("has neither a title nor an abstract")
    names = first.get("authors")
    if isinstance(names, str) and "itemtitle" in map(column_key, layout.parts.get("title", ())):
        names = separate_run_together(names)  # SpringerLink
    keywords = dict.fromkeys(word for value in found.get("keywords", ()) for word in as_list(value, ";|\n,"))
    fields = [*(("keywords", word) for word in keywords), *_own_fields(row, layout)]
    authors = with_identifiers(parse_authors(names), _identifiers(row))
    _check_sizes([*(author.name for author in authors), *(value for _, value in fields)])
    return Record(
        id=_text(first, "id"),
        title=title,
        abstract=abstract,
        authors=authors,
        year=next(filter(None, map(as_year, found.get("year", ()))), None),
        venue=_text(first, "venue"),
        url=re.split(r"\n|[;,]?(?<! ) ++(?=https?://)", _text(first, "url"))[0],
        doi=_text(first, "doi"),
        arxiv_id=_text(first, "arxiv_id"),
        openreview_id=_text(first, "openreview_id"),
        code_urls=tuple(url for url in as_list(first.get("code_urls"), ";|\n ") if url.startswith("http")),
        fields=tuple(sorted(fields, key=lambda field: (field[0], str(field[1])))),
    )


def _text(values: Mapping[str, Any], part: str, limit: int = MAX_TEXT_CHARACTERS) -> str:
    text = as_text(values.get(part)).strip()
    if len(text) > limit:
        raise BrokenRecordError(f"its {part} is longer than the limit of {limit:,} characters")
    return text


def _check_sizes(values: list[FieldValue]) -> None:
    if len(values) > MAX_VALUES:
        raise BrokenRecordError(f"has more than the limit of {MAX_VALUES:,} authors and values")
    if any(isinstance(value, str) and len(value) > MAX_TEXT_CHARACTERS for value in values):
        raise BrokenRecordError(f"a value is longer than the limit of {MAX_TEXT_CHARACTERS:,} characters")


def _identifiers(row: Row) -> list[str]:
    name = next((name for name in row if column_key(name) in ("authorids", "orcids")), None)
    value = row[name] if name else None
    if isinstance(value, list):
        return [item if isinstance(item, str) else "" for item in value]
    return as_list(plain(value))


def _own_fields(row: Row, layout: Layout) -> Iterator[tuple[str, FieldValue]]:
    for column, name in layout.own.items():
        value = plain(row[column])
        if isinstance(value, str):
            is_list = column_key(column) in known_names("lists")["names"]
            value = as_list(value) if is_list else unpack_list(value)
        yield from _flatten(name, value)


def _flatten(name: str, value: Any) -> Iterator[tuple[str, FieldValue]]:
    if isinstance(value, list):
        for item in value:
            yield from _flatten(name, item)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from _flatten(f"{name}_{field_name(key)}", item)
    elif isinstance(value, str):
        yield name, value.strip() if _CODE_NAME.fullmatch(name) else as_field_value(value)
    elif value is not None:
        yield name, value
