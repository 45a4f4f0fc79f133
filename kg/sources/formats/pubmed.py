"""PubMed's own format: .nbib, also called MEDLINE."""

import re
from collections.abc import Iterator

from kg.sources.source import Entry, Problem, Source
from kg.sources.tagged import read_tagged, tags_to_row

_TAG_LINE = re.compile(r"(?=.{4}-)([A-Z]{2,4}) *-")
_PERSON = re.compile(r"^(FAU |CN  |AUID|FIR |FED )- (.*)", re.MULTILINE)
TAGS = {
    "PMID": "pmid", "TI": "title", "BTI": "title", "AB": "abstract", "OAB": "abstract", "AU": "authors",
    "DP": "year", "JT": "venue", "TA": "venue", "OT": "keywords", "MH": "mesh terms", "VI": "volume",
    "IP": "issue", "PG": "pages", "LA": "language",
}  # fmt: skip


def read(source: Source) -> Iterator[Entry | Problem]:
    """The records, each from its PMID line to the next."""
    for place, tags, text in read_tagged(source, _TAG_LINE, "PMID", unwrap=True):
        row = tags_to_row(tags, TAGS, source)
        ids = [*tags.get("LID", ()), *tags.get("AID", ())]
        row["doi"] = next((id.removesuffix("[doi]") for id in ids if id.endswith("[doi]")), None)
        row["url"] = f"https://pubmed.ncbi.nlm.nih.gov/{row['pmid']}/" if "pmid" in row else None
        row["title"] = row.get("title", "").removesuffix(".")  # PubMed adds it to every title
        row["authors"] = _authors(text) or row.get("authors")
        yield Entry(place, row)


def _authors(text: str) -> list[dict[str, str]]:
    """An ORCID belongs to the name before it, so these tags are read in their order."""
    authors: list[dict[str, str]] = []
    last: dict[str, str] = {}
    for tag, value in _PERSON.findall(text):
        if tag == "AUID":
            last.setdefault("orcid", value)
            continue
        last = {"literal" if tag == "CN  " else "name": value.strip()}
        if tag in ("FAU ", "CN  "):  # investigators and editors have ORCIDs too
            authors.append(last)
    return authors
