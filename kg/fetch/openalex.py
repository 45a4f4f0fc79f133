"""OpenAlex's works: 100 a page, by cursor."""

import json
from collections.abc import Iterator

from kg.fetch.client import Client, Page, Service

SERVICE = Service("OpenAlex", "https://api.openalex.org", 0.1, "OPENALEX_API_KEY", key_parameter="api_key")
PAGE_SIZE = 100
_SELECTED = (
    "id,doi,title,abstract_inverted_index,authorships,publication_year,primary_location,locations,"
    "keywords,type,cited_by_count,is_retracted"
)


def search(client: Client, words: str, limit: int, *, filter: str | None = None) -> Iterator[Page]:
    """Works that match the words and the filter, until there are `limit` or no more."""
    parameters = {
        "search": words or None,
        "filter": filter,
        "select": _SELECTED,
        "per_page": min(PAGE_SIZE, limit),
    }
    cursor: str | None = "*"
    while cursor and limit > 0:
        page, cursor = client.get("/works", parameters | {"cursor": cursor}, _read)
        yield page._replace(rows=page.rows[:limit])
        limit -= len(page.rows)


def _read(answer: str) -> tuple[Page, str | None]:
    content = json.loads(answer)
    page = Page(list(content["results"]), int(content["meta"]["count"]))
    return page, content["meta"].get("next_cursor") if page.rows else None
