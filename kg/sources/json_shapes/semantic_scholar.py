"""Papers from Semantic Scholar's API and data sets."""

from kg.sources.source import Row

NAME = "a Semantic Scholar paper"


def matches(item: Row) -> bool:
    # A user's own file may call its id `paperId` too, but not with a 40-digit hash.
    return "externalIds" in item or "externalids" in item or len(str(item.get("paperId"))) == 40


def to_row(item: Row) -> Row:
    ids = item.get("externalIds") or item.get("externalids") or {}
    return {
        "id": item.get("paperId") or item.get("corpusid"),
        "title": item.get("title"),
        "abstract": item.get("abstract"),
        "authors": item.get("authors"),
        "year": item.get("year") or item.get("publicationDate"),
        "venue": item.get("venue") or item.get("publicationVenue") or item.get("journal"),
        "url": item.get("url"),
        "doi": ids.get("DOI") or item.get("doi"),
        "arxiv_id": ids.get("ArXiv") or item.get("arxivId"),
        "cited_by": item.get("citationCount", item.get("citationcount")),
        "fields_of_study": item.get("fieldsOfStudy"),
        "tldr": (item.get("tldr") or {}).get("text"),
    }
