"""OpenReview's notes: 1,000 a page, by offset."""

import json
from collections.abc import Iterator

from kg.fetch.client import Client, Page, Service

SERVICE = Service(
    "OpenReview", "https://api2.openreview.net", 1, "OPENREVIEW_TOKEN", ("Authorization", "Bearer ")
)
#: Most venues before 2024 are only on the first version of the API.
SERVICE_V1 = SERVICE._replace(url="https://api.openreview.net")
PAGE_SIZE = 1000


def venue(client: Client, venue_id: str, limit: int) -> Iterator[Page]:
    """A venue's accepted papers, or, for an invitation (it has `/-/` in it), all that answer it."""
    selection = {"invitation" if "/-/" in venue_id else "content.venueid": venue_id, "sort": "number:asc"}
    offset = 0
    while offset < limit:
        size = min(PAGE_SIZE, limit - offset)
        page = client.get("/notes", selection | {"offset": offset, "limit": size}, _read)
        yield page
        offset += len(page.rows)
        is_last = len(page.rows) < size if page.total is None else offset >= page.total
        if is_last or not page.rows:
            return


def _read(answer: str) -> Page:
    content = json.loads(answer)
    return Page(list(content["notes"]), int(content["count"]) if "count" in content else None)
