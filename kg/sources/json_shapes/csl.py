"""CSL-JSON, and Crossref's works, which are CSL with lists for titles."""

from typing import Any

from kg.sources.source import Row

NAME = "CSL-JSON"
_KEPT = ("title", "abstract", "author", "DOI", "URL", "keyword", "type", "volume", "issue", "publisher",
         "language", "note", "PMID")  # fmt: skip


def matches(item: Row) -> bool:
    return isinstance(item.get("issued"), dict) or "container-title" in item


def to_row(item: Row) -> Row:
    custom = item.get("custom") or {}
    row = {
        **custom,
        **{name: _first(item.get(name)) if name == "title" else item.get(name) for name in _KEPT},
    }
    if row["title"] and (subtitle := _first(item.get("subtitle"))):
        row["title"] = f"{row['title']}: {subtitle}"
    venue = _first(item.get("container-title")) or item.get("event-title") or item.get("event")
    return row | {
        "id": item.get("citation-key") or item.get("id"),
        "year": next(
            filter(None, (_date(item.get(key)) for key in ("issued", "published", "created"))), None
        ),
        "venue": venue,
        "arxiv_id": item.get("number") if "arxiv" in str(item.get("number")).lower() else None,
        "pages": item.get("page"),
        "cited_by": item.get("is-referenced-by-count"),
    }


def _first(value: Any) -> Any:
    return next(iter(value), None) if isinstance(value, list) else value


def _date(date: Any) -> Any:
    if not isinstance(date, dict):
        return date
    return _first(_first(date.get("date-parts"))) or date.get("raw") or date.get("literal")
