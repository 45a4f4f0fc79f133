"""The vocabularies that a graph is written in, and the files of its schema."""

from functools import lru_cache
from pathlib import Path

from pyoxigraph import NamedNode

#: Declared in the Turtle, and for every query.
PREFIXES = {
    "kg": "https://w3id.org/paperkg/schema#",
    "dcterms": "http://purl.org/dc/terms/",
    "field": "https://w3id.org/paperkg/field#",
    "prov": "http://www.w3.org/ns/prov#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "schema": "https://schema.org/",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "void": "http://rdfs.org/ns/void#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
}


@lru_cache(maxsize=256)
def term(name: str) -> NamedNode:
    """The IRI that a prefixed name stands for.

    >>> term("kg:uses").value
    'https://w3id.org/paperkg/schema#uses'
    """
    prefix, _, local = name.partition(":")
    return NamedNode(PREFIXES[prefix] + local)


def schema_file(name: str) -> Path:
    """`ontology.ttl` or `shapes.ttl`: inside the package when installed, beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    installed = package / "schema" / name
    return installed if installed.is_file() else package.parent / "schema" / name
