"""OpenAlex works, whose abstracts come as an index from each word to its positions."""

from kg.sources.source import Row

NAME = "an OpenAlex work"


def matches(item: Row) -> bool:
    return (
        "abstract_inverted_index" in item or "authorships" in item or "openalex.org/W" in str(item.get("id"))
    )


def to_row(item: Row) -> Row:
    index = item.get("abstract_inverted_index") or {}
    words = sorted((position, word) for word, positions in index.items() for position in positions)
    location = item.get("primary_location") or {}
    journal = location.get("source") or item.get("host_venue") or {}
    links = [str(place.get("landing_page_url")) for place in (location, *(item.get("locations") or ()))]
    return {
        "id": (item.get("id") or "").rpartition("/")[2],
        "title": item.get("title") or item.get("display_name"),
        "abstract": " ".join(word for _, word in words) or item.get("abstract"),
        "authors": [_author(authorship) for authorship in item.get("authorships") or ()]
        or item.get("authors"),
        "year": item.get("publication_year") or item.get("publication_date") or item.get("year"),
        "venue": journal.get("display_name") or location.get("raw_source_name") or item.get("venue"),
        "url": location.get("landing_page_url") or item.get("url") or item.get("doi") or item.get("id"),
        "doi": item.get("doi"),
        "arxiv_id": next((link for link in links if "arxiv.org/" in link), None),
        "keywords": item.get("keywords"),
        "type": item.get("type"),
        "cited_by": item.get("cited_by_count"),
        "retracted": item.get("is_retracted") or None,
    }


def _author(authorship: Row) -> Row:
    author = authorship.get("author") or {}
    return {
        "name": author.get("display_name") or authorship.get("raw_author_name"),
        "orcid": author.get("orcid"),
    }
