"""Lines of arXiv's metadata snapshot."""

from kg.sources.source import Row

NAME = "a line of the arXiv snapshot"


def matches(item: Row) -> bool:
    return "authors_parsed" in item or ("journal-ref" in item and "categories" in item)


def to_row(item: Row) -> Row:
    # Family name, given names, suffix, then affiliations.
    names = [
        dict(zip(("family", "given", "suffix"), name, strict=False))
        for name in item.get("authors_parsed") or ()
    ]
    versions = item.get("versions") or [{}]
    return {
        "id": item.get("id"),
        "arxiv_id": item.get("id"),
        "title": item.get("title"),
        "abstract": item.get("abstract"),
        "authors": names or item.get("authors"),
        "year": versions[0].get("created") or item.get("update_date"),
        "venue": "arXiv",
        "url": item.get("id") and f"https://arxiv.org/abs/{item['id']}",
        "doi": item.get("doi"),
        "categories": (item.get("categories") or "").split(),
        "journal_ref": item.get("journal-ref"),
        "comment": item.get("comments"),
    }
