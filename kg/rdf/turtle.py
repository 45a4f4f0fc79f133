"""Writing `graph.ttl` and `evidence.ttl`."""

from itertools import chain
from pathlib import Path

from kg.rdf.namespaces import EVIDENCE_FILE, GRAPH_FILE
from kg.rdf.notation import declarations
from kg.rdf.provenance import provenance
from kg.rdf.triples import GraphTriples
from kg.records import KnowledgeGraph, Settings


def write_turtle(graph: KnowledgeGraph, settings: Settings, folder: Path, *, model_version: str) -> None:
    """Stream both files into `folder`. Equal arguments give equal bytes."""
    triples = GraphTriples(graph, settings)
    contents = {
        GRAPH_FILE: chain(provenance(graph, settings, model_version), triples.graph()),
        EVIDENCE_FILE: triples.evidence(),
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, paragraphs in contents.items():
        with (folder / name).open("w", encoding="utf-8", newline="\n") as file:
            file.write(declarations(triples.prefixes))
            file.writelines(paragraphs)
