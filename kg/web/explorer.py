"""Write the explorer: one HTML file that needs no network."""

import gzip
from base64 import b64encode
from collections.abc import Collection
from html import escape
from itertools import islice
from pathlib import Path
from string import Template

import msgspec

from kg.phrasing import counted
from kg.records import KnowledgeGraph, Paper, Positions, Settings
from kg.web.bundle import WEB, bundle
from kg.web.capacity import choose_contents
from kg.web.details import details
from kg.web.overview import overview

STYLES = (
    "tokens",
    "base",
    "entities",
    "shell",
    "filters",
    "map",
    "cards",
    "panel",
    "network",
    "tables",
    "phone",
)
#: The browser unpacks one block at a time, and can answer the reader between them.
PAPERS_PER_BLOCK = 1000
#: Level 6 saves a further 5% and takes twice as long.
GZIP_LEVEL = 4
#: More venues, or longer names, than this make no title.
LONGEST_VENUES = 24


def _packed(data: object) -> str:
    """Base64 has no character that could end a script element, whatever the papers say."""
    return b64encode(gzip.compress(msgspec.json.encode(data), GZIP_LEVEL, mtime=0)).decode()


def page_title(papers: Collection[Paper]) -> str:
    """The venues and years, where they are few enough to name the collection: "ICLR 2024"."""
    venues = ", ".join(sorted({paper.venue for paper in papers}))
    if not all(paper.venue for paper in papers) or not 0 < len(venues) <= LONGEST_VENUES:
        return "Paper explorer"
    years = sorted({str(paper.year) for paper in papers if paper.year and str(paper.year) not in venues})
    return f"{venues} {'–'.join(dict.fromkeys(years[:1] + years[-1:]))}".strip()


def write_explorer(graph: KnowledgeGraph, positions: Positions, settings: Settings, path: Path) -> None:
    """Write the page for `graph` to `path`. The same graph always gives the same bytes."""
    contents = choose_contents(graph, settings)
    rows = details(graph, contents)
    blocks = iter(lambda: list(islice(rows, PAPERS_PER_BLOCK)), [])
    counts = counted(len(graph.papers), "paper"), counted(len(graph.entities), "entity")
    page = Template((WEB / "pages" / "explorer.html").read_text(encoding="utf-8")).substitute(
        bundle("explorer.js", STYLES),
        icons=(WEB / "pages" / "icons.svg").read_text(encoding="utf-8"),
        title=escape(page_title(graph.papers.values())),
        subtitle=" · ".join(counts),
        notice=escape(contents.notice),
        overview=_packed(overview(graph, contents, positions, settings)),
        details="\n".join(f'<script type="text/plain" class="details">{_packed(b)}</script>' for b in blocks),
    )
    path.write_bytes(page.encode())
