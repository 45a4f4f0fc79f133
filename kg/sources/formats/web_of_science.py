"""Web of Science's tagged plain text. Its tab-delimited files use the same tags as their header."""

import re
from collections.abc import Iterator

from kg.sources.source import Entry, Problem, Source

_TAG_LINE = re.compile(r"([A-Z][A-Z\d])(?: |$)")
TAGS = {
    "UT": "id", "TI": "title", "AB": "abstract", "AF": "author full names", "AU": "authors", "PY": "year",
    "EA": "date", "SO": "venue", "CT": "conference", "DI": "doi", "DE": "author keywords",
    "ID": "keywords plus", "OI": "orcids", "DT": "document type", "TC": "cited by", "VL": "volume",
    "IS": "issue", "PU": "publisher", "LA": "language", "PM": "pmid", "WC": "categories",
}  # fmt: skip


def read(source: Source) -> Iterator[Entry | Problem]:
    """The records between PT and ER."""
    from kg.sources.tagged import read_tagged, tags_to_row  # tables need TAGS, but not rispy

    for place, tags, _ in read_tagged(source, _TAG_LINE, "PT", "ER"):
        for tag in tags.keys() & {"DE", "ID", "OI", "WC"}:  # lists with semicolons, wrapped anywhere
            tags[tag] = [" ".join(tags[tag])]
        yield Entry(place, tags_to_row(tags, TAGS, source))
