"""arXiv's API: Atom pages by offset, one request every three seconds."""

import logging
import re
from collections.abc import Iterator, Sequence
from functools import partial

from kg.errors import FetchError, InputError
from kg.fetch.client import Client, Page, Service, TryAgainError
from kg.sources.formats.xml_text import parse
from kg.sources.xml_shapes import atom, text

SERVICE = Service("arXiv", "https://export.arxiv.org/api", seconds_between_requests=3)
#: The API allows 2,000, but large pages are slow and fail more often.
PAGE_SIZE = 200
#: Keeps the URL of a request short.
IDS_PER_REQUEST = 100
#: The API gives no more than this for one query.
MAX_RESULTS = 30_000

_ID = re.compile(
    r"(?:(?:https?://)?(?:\w+\.)?arxiv\.org/(?:abs|pdf)/|arxiv:)?(\d{4}\.\d{4,5}|[a-z-]+(?:\.[a-z]{2})?/\d{7})"
    r"(?:v\d+)?(?:\.pdf)?",
    re.IGNORECASE,
)
_FIELD = re.compile(r"\b(?:ti|au|abs|co|jr|cat|rn|id|all|submittedDate):")


def ids_in(words: Sequence[str]) -> list[str]:
    """The ids, if every word is an id or a link to a paper; otherwise nothing."""
    matches = [_ID.fullmatch(word) for word in " ".join(words).replace(",", " ").split()]
    return list(dict.fromkeys(match[1] for match in matches if match)) if all(matches) else []


def as_query(words: str) -> str:
    """Plain words must all occur; arXiv itself would take any of them. Its own syntax is left alone.

    >>> as_query('"state space" forecasting')
    'all:"state space" AND all:forecasting'
    """
    if _FIELD.search(words):
        return words
    terms = re.findall(r'"[^"]+"|[()]|[^\s"()]+', words)
    query = " AND ".join(
        term if term in ("AND", "OR", "ANDNOT", "(", ")") else f"all:{term}" for term in terms
    )
    return re.sub(r"AND (AND|OR|ANDNOT) AND", r"\1", query).replace("( AND ", "(").replace(" AND )", ")")


def search(client: Client, words: str, limit: int, *, newest: bool = False) -> Iterator[Page]:
    """Up to `limit` papers that match, the most relevant or the newest first."""
    start, total = 0, min(limit, MAX_RESULTS)
    while start < min(total, limit, MAX_RESULTS):
        parameters = {
            "search_query": as_query(words),
            "start": start,
            "max_results": min(PAGE_SIZE, limit - start),
            "sortBy": "submittedDate" if newest else "relevance",
            "sortOrder": "descending",
        }
        page = client.get("/query", parameters, partial(_read, expects_papers=start > 0))
        yield page
        start, total = start + len(page.rows), page.total or 0


def by_ids(client: Client, ids: Sequence[str]) -> Iterator[Page]:
    """The newest version of each paper. Ids that arXiv does not know are named in a warning."""
    for start in range(0, len(ids), IDS_PER_REQUEST):
        batch = ids[start : start + IDS_PER_REQUEST]
        page = client.get("/query", {"id_list": ",".join(batch), "max_results": len(batch)}, _read)
        rows = [row for row in page.rows if row["title"]]
        found = {row["id"] for row in rows}
        if unknown := [id for id in batch if re.sub(r"\.[A-Z]{2}/", "/", id) not in found]:
            logging.getLogger("kg").warning("arXiv has no paper %s.", ", ".join(unknown))
        yield Page(rows, None)


def _read(answer: str, *, expects_papers: bool = False) -> Page:
    try:
        feed = parse(answer)
    except InputError:
        raise TryAgainError("sent an answer that is no Atom feed") from None
    rows, total = list(atom.rows(feed)), int(text(feed, "totalResults") or 0)
    if rows and atom.ERROR in rows[0]:
        raise FetchError(f"arXiv refused the request: {' '.join(rows[0][atom.ERROR].split())[:200]}")
    if not rows and (expects_papers or total):
        raise TryAgainError("sent an empty page before the end")
    return Page(rows, total)
