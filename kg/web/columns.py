"""What the page filters by besides entities: theme, year, venue, author and the user's own columns."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from urllib.parse import quote

from msgspec import Struct

from kg.rdf import Iris
from kg.records import FieldValue, Paper, Theme


class Value(Struct, frozen=True, array_like=True, gc=False):
    label: str
    #: What stands for it in the page's URL, where that is not its label.
    id: str | None = None
    #: What stands for it in SPARQL, where that is not its label as a string.
    term: str | None = None


class Column(Struct, frozen=True, kw_only=True):
    #: Its name in the page's URL, which has no colon.
    key: str
    title: str
    predicate: str
    numeric: bool = False
    values: list[Value]
    #: For each paper, the places of its values.
    cells: list[list[int]]


def _is_number(value: FieldValue) -> bool:
    return not isinstance(value, str | bool)


def _value(value: FieldValue) -> Value:
    """The number 5 and the text "5" are different values in SPARQL, so they have different ids."""
    if isinstance(value, str):
        return Value(value, id="=" + value if value.startswith("=") else None)
    text = str(value).lower().removesuffix(".0")
    return Value(text, id="=" + text, term=text)


def _column(key: str, title: str, predicate: str, rows: Sequence[Iterable[FieldValue]]) -> Column:
    places: dict[Value, int] = {}
    cells = [[places.setdefault(v, len(places)) for v in dict.fromkeys(map(_value, row))] for row in rows]
    numeric = bool(places) and all(_is_number(value) for row in rows for value in row)
    # Where every value is a number, none can be taken for a text.
    values = [Value(value.label, term=value.term) for value in places] if numeric else list(places)
    return Column(key=key, title=title, predicate=predicate, numeric=numeric, values=values, cells=cells)


def _theme_column(papers: Sequence[Paper], themes: Sequence[Theme], iris: Iris) -> Column:
    places_by_paper = defaultdict(list)
    for place, theme in enumerate(themes):
        for id in theme.papers:
            places_by_paper[id].append(place)
    values = [Value(theme.label, theme.id, f"<{iris.theme(theme.id)}>") for theme in themes]
    cells = [places_by_paper[paper.id] for paper in papers]
    return Column(key="theme", title="Theme", predicate="kg:theme", values=values, cells=cells)


def _own_columns(papers: Sequence[Paper]) -> Iterable[Column]:
    rows: dict[str, list[list[FieldValue]]] = defaultdict(lambda: [[] for _ in papers])
    for place, paper in enumerate(papers):
        for name, value in paper.fields:
            if not isinstance(value, float) or math.isfinite(value):
                rows[name][place].append(value)
    for name in sorted(rows):
        predicate = f"field:{name}" if name.isascii() and name.isidentifier() else f"<{Iris.field(name)}>"
        title = name[:1].upper() + name[1:].replace("_", " ")
        yield _column(f"field.{quote(name, safe='')}", title, predicate, rows[name])


def columns(papers: Sequence[Paper], themes: Sequence[Theme], iris: Iris) -> list[Column]:
    """Every column, each with the SPARQL that reaches it from a paper."""
    return [
        _theme_column(papers, themes, iris),
        _column("year", "Year", "kg:year", [[] if paper.year is None else [paper.year] for paper in papers]),
        _column("venue", "Venue", "kg:venue", [[paper.venue] if paper.venue else [] for paper in papers]),
        _column("author", "Author", "kg:authorList", [[a.name for a in paper.authors] for paper in papers]),
        *_own_columns(papers),
    ]
