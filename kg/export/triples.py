"""Both Turtle files as one RDF document."""

from itertools import chain
from pathlib import Path

from pyoxigraph import RdfFormat, parse, serialize

from kg.export.formats import Source
from kg.filenames import TURTLE_FILES


def write_turtle(source: Source, path: Path) -> None:
    _convert(source, path, RdfFormat.TURTLE)


def write_ntriples(source: Source, path: Path) -> None:
    _convert(source, path, RdfFormat.N_TRIPLES)


def write_jsonld(source: Source, path: Path) -> None:
    _convert(source, path, RdfFormat.JSON_LD)


def _convert(source: Source, path: Path, format: RdfFormat) -> None:
    graph, evidence = (parse(path=source.turtle / name) for name in TURTLE_FILES)
    # A parser knows its file's prefixes once it has read the first triple.
    first = [triple for parser in (graph, evidence) if (triple := next(parser, None))]
    triples = chain(first[:1], graph, first[1:], evidence)
    serialize(triples, path, format, prefixes=evidence.prefixes | graph.prefixes)
