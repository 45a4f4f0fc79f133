"""A result as a table for people: short names, and never wider than the terminal."""

from collections.abc import Callable, Iterator, Mapping
from html import escape
from textwrap import wrap
from typing import Any, NamedTuple

from pyoxigraph import Literal, NamedNode

from kg.query.result import QueryResult

#: A column of this name says what the rows rest on. It repeats, so it goes below the table.
COVERAGE = "coverage"
_GAP = "  "
#: Narrower columns break most words; the rows are then listed one below the other.
_NARROWEST = 12
_NOTEBOOK_ROWS = 100


class Table(NamedTuple):
    header: list[str]
    rows: list[list[str]]
    notes: list[str]


def short_name(term: Any, prefixes: Mapping[str, str]) -> str:
    """`entity:lora` for an IRI under a known prefix, and a literal's bare text."""
    if isinstance(term, NamedNode):
        fitting = [prefix for prefix, namespace in prefixes.items() if term.value.startswith(namespace)]
        prefix = max(fitting, key=lambda prefix: len(prefixes[prefix]), default=None)
        return term.value if prefix is None else f"{prefix}:{term.value.removeprefix(prefixes[prefix])}"
    if isinstance(term, Literal):
        return term.value
    return "" if term is None else str(term)


def tabulate(result: QueryResult, clean: Callable[[str], str] = str) -> Table:
    """The result's cells, each on one line and passed through `clean`."""
    header = [clean(name) for name in result.variables]
    rows = [
        [clean(" ".join(short_name(term, result.prefixes).split())) for term in row] for row in result.terms()
    ]
    notes = []
    if COVERAGE in header and len(header) > 1:
        at = header.index(COVERAGE)
        notes = list(dict.fromkeys(row[at] for row in rows))
        if len(notes) > 2:  # the user's own data, not a remark on the whole
            return Table(header, rows, [])
        for row in (header, *rows):
            del row[at]
    return Table(header, rows, [note for note in notes if note])


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len  # only other scripts pay for this import

    return cell_len(text)


def _lines(text: str, width: int) -> list[str]:
    if _width(text) <= width:
        return [text]
    lines = wrap(text, width)
    if text.isascii():
        return lines
    from rich.cells import chop_cells

    return [part for line in lines for part in chop_cells(line, width)]


def _fitted(widths: list[int], room: int) -> list[int] | None:
    """Caps the widest columns, as little as will fit; None if they would get too narrow."""
    for cap in range(min(max(widths, default=0), room), 0, -1):
        if sum(min(width, cap) for width in widths) <= room:
            return [min(width, cap) for width in widths] if cap >= min(_NARROWEST, max(widths)) else None
    return None


def text_table(table: Table, width: int | None) -> Iterator[str]:
    """The table's lines. Cells wrap to fit `width`, so nothing is cut off."""
    natural = [max(map(_width, column)) for column in zip(table.header, *table.rows, strict=True)]
    widths = natural if width is None else _fitted(natural, width - len(_GAP) * (len(natural) - 1))
    if widths is None:
        for row in table.rows:
            for name, cell in zip(table.header, row, strict=True):
                yield from _lines(f"{name}: {cell}", width or 1)
            yield ""
        return
    for row in (table.header, ["-" * width for width in widths], *table.rows):
        cells = [_lines(cell, width) for cell, width in zip(row, widths, strict=True)]
        for at in range(max(map(len, cells), default=0)):
            parts = (cell[at] if at < len(cell) else "" for cell in cells)
            padded = (part + " " * (width - _width(part)) for part, width in zip(parts, widths, strict=True))
            yield _GAP.join(padded).rstrip()


def html_table(result: QueryResult) -> str:
    """The first rows, for a notebook."""
    header, rows, notes = tabulate(result, escape)
    if len(rows) > _NOTEBOOK_ROWS:
        notes = [f"The first {_NOTEBOOK_ROWS} of {len(rows):,} rows", *notes]
    head = "".join(f"<th>{name}</th>" for name in header)
    body = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows[:_NOTEBOOK_ROWS])
    return f"<table><tr>{head}</tr>{body}</table>" + "".join(f"<p>{note}</p>" for note in notes)
