"""Finding a paper by its id, DOI, URL or title."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from difflib import get_close_matches
from functools import cached_property

from kg.errors import NotFoundError
from kg.library.keys import text_key
from kg.library.papers import CLASH_SUFFIX
from kg.records import Paper, Record

#: As many as fit in a line or two of an error message.
MOST_SUGGESTIONS = 5
#: difflib's measure of likeness; at this value a slip of a letter or two is caught, another paper is not.
NEAR_MISS = 0.85


class PaperFinder:
    """Knows every name of the given papers."""

    def __init__(self, papers: Iterable[Paper]) -> None:
        self._papers = {paper.id: paper for paper in papers}

    def matches(self, reference: str) -> list[Paper]:
        """The papers that go by this name, on the surest kind of name that fits any."""
        if reference in self._papers:
            return [self._papers[reference]]
        ids = next((self._holders[key] for key in _readings(reference.strip()) if key in self._holders), [])
        return [self._papers[id] for id in ids]

    def find(self, reference: str) -> Paper:
        """The one paper that goes by this name."""
        papers = self.matches(reference)
        if len(papers) == 1:
            return papers[0]
        if papers:
            ids = ", ".join(paper.id for paper in papers[:MOST_SUGGESTIONS])
            more = ", …" if len(papers) > MOST_SUGGESTIONS else ""
            raise NotFoundError(
                f"{len(papers)} papers go by {reference!r}. Give one of their ids: {ids}{more}"
            )
        names = [name for paper in self._papers.values() for name in (paper.id, paper.title)]
        near = get_close_matches(reference, names, 1, NEAR_MISS)
        advice = f"Did you mean {near[0]!r}?" if near else "Look for it with `kg search`."
        raise NotFoundError(f"No paper has the id, DOI, URL or title {reference!r}. {advice}")

    @cached_property
    def _holders(self) -> dict[Hashable, list[str]]:
        holders: dict[Hashable, list[str]] = defaultdict(list)
        for paper in self._papers.values():
            ids = {paper.id, *paper.other_ids}
            names = {*(("id", id) for id in ids), *_identifiers(paper), ("url", _bare(paper.url))}
            names |= {("clashing id", CLASH_SUFFIX.sub("", paper.id))}
            for key in {
                *names,
                ("made-up title" if paper.title_is_made_up else "title", text_key(paper.title)),
            }:
                if key[1]:
                    holders[key].append(paper.id)
        return holders


def _readings(reference: str) -> Iterator[Hashable]:
    """What a reference could be, surest first."""
    from kg.clean import clean_record  # an exact id, the usual reference, never gets here

    yield "id", reference
    yield "clashing id", reference
    yield "openreview", reference
    cleaned = clean_record(Record(id=reference, title=reference, url=reference, doi=reference))
    yield from _identifiers(cleaned)
    yield "arxiv", clean_record(Record(arxiv_id=reference)).arxiv_id
    yield "id", cleaned.doi
    yield "url", _bare(reference)
    yield "title", text_key(reference)
    yield "title", text_key(cleaned.title)
    yield "made-up title", text_key(reference)


def _identifiers(record: Record) -> list[tuple[str, str]]:
    return [("doi", record.doi), ("arxiv", record.arxiv_id), ("openreview", record.openreview_id)]


def _bare(url: str) -> str:
    return url.removeprefix("https://").removeprefix("http://").removeprefix("www.").rstrip("/")
