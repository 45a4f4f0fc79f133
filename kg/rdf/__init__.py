"""The graph as RDF: its IRIs, its two Turtle files, the index that answers queries, and validation."""

from kg.rdf.index import build_index, load_index
from kg.rdf.iris import Iris, check_base_iri
from kg.rdf.namespaces import PREFIXES, schema_file
from kg.rdf.turtle import TurtleWriter, write_turtle
from kg.rdf.validation import Validation, Violation, validate

__all__ = [
    "PREFIXES",
    "Iris",
    "TurtleWriter",
    "Validation",
    "Violation",
    "build_index",
    "check_base_iri",
    "load_index",
    "schema_file",
    "validate",
    "write_turtle",
]
