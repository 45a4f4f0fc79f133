"""Writing `graph.ttl` and `evidence.ttl`."""

from itertools import chain
from pathlib import Path

from pyoxigraph import RdfFormat, serialize

from kg.rdf.iris import Iris
from kg.rdf.namespaces import EVIDENCE_FILE, GRAPH_FILE, PREFIXES
from kg.rdf.provenance import provenance
from kg.rdf.triples import GraphTriples
from kg.records import KnowledgeGraph, Settings


def write_turtle(graph: KnowledgeGraph, settings: Settings, folder: Path, *, model_version: str) -> None:
    """Stream both files into `folder`. Equal arguments give equal bytes."""
    prefixes = PREFIXES | Iris(settings.base_iri).prefixes
    triples = GraphTriples(graph, settings)
    contents = {
        GRAPH_FILE: chain(provenance(graph, settings, model_version), triples.graph()),
        EVIDENCE_FILE: triples.evidence(),
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in contents.items():
        serialize(content, folder / name, RdfFormat.TURTLE, prefixes=prefixes)
