"""RIS, as Zotero, EndNote, Mendeley, Scopus, IEEE Xplore, Ovid and publishers write it."""

import re
from collections.abc import Iterator

from kg.sources.source import Entry, Problem, Source
from kg.sources.tagged import read_tagged, tags_to_row
from kg.sources.values import as_list

_TAG_LINE = re.compile(r"[ \t]*([A-Z][A-Z\d])(?:  -| -(?= |$))")
#: Where several tags give one column, the first that is present wins.
TAGS = {
    "ID": "id", "TI": "title", "T1": "title", "CT": "title", "AB": "abstract", "N2": "abstract",
    "AU": "authors", "A1": "authors", "PY": "year", "Y1": "date", "DA": "publication date",
    "T2": "venue", "JF": "venue", "JO": "venue", "BT": "venue", "C3": "venue", "JA": "venue", "J2": "venue",
    "DO": "doi", "DI": "doi", "UR": "url", "L2": "url", "KW": "keywords", "TY": "type", "VL": "volume",
    "IS": "issue", "PB": "publisher", "LA": "language", "LB": "label", "RN": "research notes",
}  # fmt: skip


def read(source: Source) -> Iterator[Entry | Problem]:
    """The records between TY and ER. Banners and counters between them are ignored."""
    for place, tags, _ in read_tagged(source, _TAG_LINE, "TY", "ER"):
        row = tags_to_row(tags, TAGS, source)
        if "title" not in row and "BT" in tags:
            row["title"] = "\n".join(tags["BT"])
        if "doi" not in row:
            links = (value for tag in ("UR", "L2", "L3", "M3") for value in tags.get(tag, ()))
            row["doi"] = next((link for link in links if link.startswith("10.") or "doi.org/" in link), None)
        row["keywords"] = [word for line in row.get("keywords", ()) for word in as_list(line, ";")]
        authors = row.get("authors", [])
        half = authors[: len(authors) // 2]
        if authors == half * 2:  # IEEE Xplore lists everyone twice
            row["authors"] = half
        yield Entry(place, row)
