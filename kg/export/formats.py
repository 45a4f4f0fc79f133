"""The list of export formats. A new one is a row here and a function that writes it."""

from pathlib import Path

from msgspec import Struct

from kg.errors import ExportError
from kg.records import KnowledgeGraph, Paper, Positions, Settings


class Source(Struct, frozen=True, kw_only=True):
    """All that a writer may draw on."""

    graph: KnowledgeGraph
    settings: Settings
    positions: Positions | None
    #: The folder that holds graph.ttl and evidence.ttl.
    turtle: Path
    #: The papers to list, in order.
    papers: tuple[Paper, ...]


class Format(Struct, frozen=True):
    """One way to write a graph."""

    #: `module:function` in this package, called with a `Source` and a path for each of its files.
    writer: str
    extensions: tuple[str, ...] = ()
    #: A list of papers, which can be limited to some of them.
    lists_papers: bool = False
    #: The names of its files, if it writes a folder.
    files: tuple[str, ...] = ()


EXPORT_FORMATS = {
    "turtle": Format("triples:write_turtle", (".ttl",)),
    "ntriples": Format("triples:write_ntriples", (".nt",)),
    "jsonld": Format("triples:write_jsonld", (".jsonld", ".json")),
    "graphml": Format("gephi:write_graphml", (".graphml",)),
    "gexf": Format("gephi:write_gexf", (".gexf",)),
    "neo4j": Format("neo4j:write_neo4j", files=("nodes.csv", "edges.csv")),
    "csv": Format("spreadsheet:write_csv", (".csv",), lists_papers=True),
    "xlsx": Format("spreadsheet:write_xlsx", (".xlsx",), lists_papers=True),
    "bibtex": Format("bibtex:write_bibtex", (".bib",), lists_papers=True),
}


def format_for(name: str | None, path: Path) -> str:
    """The format of this name or extension; without a name, the one that the path's extension stands for.

    >>> format_for("JSON-LD", Path("out")), format_for("nt", Path("out")), format_for(None, Path("a.BIB"))
    ('jsonld', 'ntriples', 'bibtex')
    """
    wanted = (name or path.suffix).lower().replace("-", "").lstrip(".")
    for known, format in EXPORT_FORMATS.items():
        if wanted == known or f".{wanted}" in format.extensions:
            return known
    cause = f"There is no export format {name!r}" if name else f"Cannot tell the format from the name {path}"
    raise ExportError(f"{cause}. Give --format, one of: {', '.join(EXPORT_FORMATS)}.")
