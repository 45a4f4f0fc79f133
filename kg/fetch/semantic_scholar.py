"""Semantic Scholar's search: by relevance for up to 1,000 papers, and in bulk beyond that."""

import json
from collections.abc import Iterator
from typing import Any

from kg.fetch.client import Client, Page, Service

SERVICE = Service(
    "Semantic Scholar", "https://api.semanticscholar.org/graph/v1", 1, "S2_API_KEY", ("x-api-key", "")
)
PAGE_SIZE = 100
#: Where the search by relevance ends. The bulk search has no such end, and no ranking.
MAX_RANKED = 1000
_FIELDS = "title,abstract,authors,year,venue,url,externalIds,citationCount,fieldsOfStudy"


def search(
    client: Client, words: str, limit: int, *, year: str | None = None, venue: str | None = None
) -> Iterator[Page]:
    """Papers that match, until there are `limit` or no more."""
    parameters = {"query": words, "fields": _FIELDS, "year": year, "venue": venue}
    ranked = limit <= MAX_RANKED
    position: int | str | None = None
    paging: dict[str, Any]
    while limit > 0:
        if ranked:
            paging = {"offset": position or 0, "limit": min(PAGE_SIZE, limit)}
            page, position = client.get("/paper/search", parameters | paging, _read)
        else:
            # The bulk search comes in no useful order unless it is given one.
            paging = {"token": position, "sort": "citationCount:desc"}
            page, position = client.get("/paper/search/bulk", parameters | paging, _read)
        yield page._replace(rows=page.rows[:limit])
        limit -= len(page.rows)
        if not (position and page.rows):
            return


def _read(answer: str) -> tuple[Page, Any]:
    content = json.loads(answer)
    page = Page(list(content.get("data") or ()), int(content["total"]))
    return page, content.get("next") or content.get("token")
