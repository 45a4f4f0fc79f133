"""EndNote's tagged format (.enw), which Google Scholar and the ACM library export."""

import re
from collections.abc import Iterator

from kg.sources.source import Entry, Problem, Source
from kg.sources.tagged import read_tagged, tags_to_row
from kg.sources.values import as_list

_TAG_LINE = re.compile(r"(%\S)(?: |$)")
TAGS = {
    "%F": "id", "%T": "title", "%X": "abstract", "%A": "authors", "%D": "year", "%J": "venue", "%B": "venue",
    "%R": "doi", "%U": "url", "%K": "keywords", "%0": "type", "%V": "volume", "%N": "issue", "%P": "pages",
    "%I": "publisher",
}  # fmt: skip


def read(source: Source) -> Iterator[Entry | Problem]:
    """The records, each from its %0 line to the next."""
    for place, tags, _ in read_tagged(source, _TAG_LINE, "%0"):
        row = tags_to_row(tags, TAGS, source)
        row["keywords"] = [word for line in row.get("keywords", ()) for word in as_list(line, ";,")]
        yield Entry(place, row)
