"""Checking the Turtle files against `schema/shapes.ttl`."""

from pathlib import Path
from typing import Any, NamedTuple, cast

from kg.rdf.index import open_store
from kg.rdf.namespaces import schema_file


class Violation(NamedTuple):
    """A rule, in the words of its shape, and the IRI of a node that breaks it."""

    message: str
    node: str


class Validation(NamedTuple):
    """True if the graph conforms."""

    triples: int
    #: Sorted, each once.
    violations: tuple[Violation, ...]

    @property
    def conforms(self) -> bool:
        return not self.violations

    def __bool__(self) -> bool:
        return self.conforms


def validate(turtle_folder: Path) -> Validation:
    """Check a folder's two files, or a single Turtle file. Raises InputError if one is not Turtle."""
    import pyshacl
    import rdflib
    from rdflib.namespace import SH

    # pySHACL reads an Oxigraph store directly, which spares parsing with rdflib and runs the queries faster.
    store = open_store(turtle_folder)
    shapes = rdflib.Graph().parse(schema_file("shapes.ttl"), format="turtle")
    _, report, _ = pyshacl.validate(cast(Any, store), shacl_graph=shapes, inplace=True)
    violations = set()
    for result, message in report.subject_objects(SH.resultMessage):
        spans_nodes = (result, SH.sourceConstraintComponent, SH.SPARQLConstraintComponent) in report
        node = (spans_nodes and report.value(result, SH.value)) or report.value(result, SH.focusNode)
        violations.add(Violation(str(message), str(node)))
    return Validation(len(store), tuple(sorted(violations)))
