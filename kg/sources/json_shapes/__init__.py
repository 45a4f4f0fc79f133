"""The shapes that papers have in JSON. Each file has `matches(item)` and `to_row(item)`."""

from collections.abc import Mapping
from typing import Any

from kg.sources.columns import layout_of
from kg.sources.json_shapes import arxiv_dump, csl, openalex, openreview, semantic_scholar
from kg.sources.source import Entry, Problem, Source
from kg.sources.tables import MIN_TITLE_WORDS

SHAPES = (openreview, openalex, semantic_scholar, arxiv_dump, csl)
#: How far below the top a response may keep its papers. DBLP's are four levels down.
MAX_WRAPPING = 5
_LIST_KEYS = ("papers", "items", "results", "data", "notes", "records", "entries")


def to_entry(source: Source, place: str, item: Any) -> Entry | Problem:
    """One JSON value as a row with the usual column names."""
    if not isinstance(item, dict):
        return source.broken(place, "is not an object with a title or an abstract")
    item = {str(key): value for key, value in item.items()}
    if openreview.is_reply(item):
        return source.passed_over(place, "a review, comment or decision is no paper")
    shape = next((shape for shape in SHAPES if shape.matches(item)), None)
    if shape is None:
        return Entry(place, item)
    try:
        chosen = {name: item[name] for name in source.columns.values() if name in item}
        return Entry(place, {**shape.to_row(item), **chosen})
    except (AttributeError, LookupError, TypeError, ValueError):
        return source.broken(place, f"looks like {shape.NAME}, but a value has the wrong type")


def is_paper(item: Any, source: Source, *, alone: bool) -> bool:
    """A lone object must show more than a title of a word or two: schemas and settings have one too."""
    if not _has_text(item, source.columns):
        return False
    if not alone or source.trusted or source.columns or ".jsonl" in source.name:
        return True
    parts = layout_of(item, {}).parts
    if "$schema" in item:
        return False
    return list(parts) != ["title"] or len(str(item[parts["title"][0]]).split()) >= MIN_TITLE_WORDS


def _has_text(item: Any, columns: Mapping[str, str]) -> bool:
    return isinstance(item, dict) and (
        layout_of(item, columns).has_text or any(shape.matches(item) for shape in SHAPES)
    )


def papers_within(value: Any, columns: Mapping[str, str], depth: int = 0) -> list[Any]:
    """The papers that a response, a map from ids or a DataFrame wraps; empty if `value` wraps none."""
    if depth > MAX_WRAPPING:
        return []
    if isinstance(value, list):
        if any(_has_text(item, columns) for item in value):
            return value
        return [paper for item in value for paper in papers_within(item, columns, depth + 1)]
    if not isinstance(value, dict):
        return []
    if rows := _data_frame_rows(value, columns):
        return rows
    children = value
    if _has_text(value, columns):  # only a named collection: {"title": "My list", "papers": [...]}
        children = {key: value[key] for key in _LIST_KEYS if isinstance(value.get(key), list)}
        if children and {"abstract", "doi"} & layout_of(value, columns).parts.keys():
            return []
    lists = [
        papers_within(child, columns, depth + 1) for child in children.values() if isinstance(child, list)
    ]
    if any(lists):
        return [paper for papers in lists for paper in papers]
    papers = []
    for key, child in children.items():
        inner = papers_within(child, columns, depth + 1)
        if not inner and _has_text(child, columns) and len(layout_of(child, columns).parts) > 1:
            is_keyed_by_id = any(map(str.isdigit, key)) and "id" not in layout_of(child, columns).parts
            inner = [{"id": key, **child} if is_keyed_by_id else child]
        papers += inner
    return papers


def _data_frame_rows(value: dict[str, Any], columns: Mapping[str, str]) -> list[dict[str, Any]]:
    """pandas' `to_json`: by column (its default) or split."""
    names, rows = value.get("columns"), value.get("data")
    if isinstance(names, list) and isinstance(rows, list) and layout_of(map(str, names), columns).has_text:
        return [dict(zip(map(str, names), row, strict=False)) for row in rows if isinstance(row, list)]
    if not all(isinstance(cells, dict) for cells in value.values()) or not layout_of(value, columns).has_text:
        return []
    index = next(iter(value.values())).keys()
    if "value" in index or any(cells.keys() != index for cells in value.values()):
        return []
    return [{name: cells[key] for name, cells in value.items()} for key in index]
