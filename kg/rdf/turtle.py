"""Writing `graph.ttl` and `evidence.ttl`."""

from itertools import chain
from pathlib import Path

from kg.filenames import EVIDENCE_TURTLE, GRAPH_TURTLE
from kg.rdf.notation import declarations
from kg.rdf.provenance import provenance
from kg.rdf.triples import GraphTriples
from kg.records import KnowledgeGraph, Settings


class TurtleWriter:
    """Writes the files in steps, so that a build can index most triples while it still relates the papers."""

    def __init__(
        self, graph: KnowledgeGraph, settings: Settings, folder: Path, *, model_version: str
    ) -> None:
        self._triples = triples = GraphTriples(graph, settings)
        self._header = declarations(triples.prefixes)
        self._folder = folder
        self._contents = {
            GRAPH_TURTLE: chain(provenance(graph, settings, model_version), triples.graph()),
            EVIDENCE_TURTLE: triples.evidence(),
        }

    def write(self, name: str) -> Path:
        """Stream one of the two files, without themes and related papers."""
        with (self._folder / name).open("w", encoding="utf-8", newline="\n") as file:
            file.write(self._header)
            file.writelines(self._contents.pop(name))
        return self._folder / name

    def relations(self, related: KnowledgeGraph) -> bytes:
        """The themes and related papers, as a Turtle document."""
        return "".join([self._header, *self._triples.relations(related)]).encode()

    def complete(self, relations: bytes) -> None:
        """Add them to `graph.ttl`, which nothing may be reading."""
        with (self._folder / GRAPH_TURTLE).open("ab") as file:
            file.write(relations.removeprefix(self._header.encode()))


def write_turtle(graph: KnowledgeGraph, settings: Settings, folder: Path, *, model_version: str) -> None:
    """Stream both files into `folder`. Equal arguments give equal bytes."""
    folder.mkdir(parents=True, exist_ok=True)
    writer = TurtleWriter(graph, settings, folder, model_version=model_version)
    writer.write(GRAPH_TURTLE)
    writer.write(EVIDENCE_TURTLE)
    writer.complete(writer.relations(graph))
