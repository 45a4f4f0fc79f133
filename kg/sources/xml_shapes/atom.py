"""Atom feeds, as arXiv's API returns them."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from kg.sources.source import Row
from kg.sources.xml_shapes import text, texts

ROOTS = ("feed",)
#: The only column of a row that stands for an error, which arXiv sends as an entry.
ERROR = "error"


def rows(root: Element) -> Iterator[Row]:
    for entry in root.iterfind("entry"):
        address = text(entry, "id")
        if "arxiv.org/api/errors" in address:
            yield {ERROR: text(entry, "summary") or "no reason given"}
            continue
        arxiv = re.search(r"arxiv\.org(?:/abs/|:)(.+?)(?:v\d+)?$", address, re.IGNORECASE)
        links = [
            link.get("href") for link in entry.iterfind("link") if link.get("rel") in (None, "alternate")
        ]
        yield {
            "id": arxiv[1] if arxiv else address,
            "arxiv_id": arxiv and arxiv[1],
            "title": text(entry, "title"),
            "abstract": re.sub(r"^arXiv:\S+ Announce Type: \S+\s*", "", text(entry, "summary")),
            "authors": texts(entry, "author/name") or text(entry, "creator"),
            "year": text(entry, "published") or text(entry, "updated"),
            "venue": "arXiv" if arxiv else "",
            "url": f"https://arxiv.org/abs/{arxiv[1]}" if arxiv else links,
            "doi": text(entry, "doi"),
            "categories": [category.get("term") for category in entry.iterfind("category")],
            "journal_ref": text(entry, "journal_ref"),
            "comment": text(entry, "comment"),
        }
