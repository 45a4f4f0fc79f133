"""Checking the Turtle files against `schema/shapes.ttl`.

A general SHACL engine visits each shape for each node, which takes minutes on one conference. This reads the
same shapes and checks a property at a time. The tests hold it to pySHACL's answers.
"""

from collections.abc import Iterator, Set
from pathlib import Path
from typing import Any, NamedTuple

from pyoxigraph import NamedNode, Variable

from kg.rdf.constraints import COMPONENTS, SH
from kg.rdf.index import open_store
from kg.rdf.namespaces import PREFIXES, schema_file
from kg.rdf.table import Node, TripleTable

#: What the shapes may use beside the components. Any other term is an error, so no rule goes unchecked.
_STRUCTURE = {
    "targetClass", "targetNode", "targetSubjectsOf", "targetObjectsOf", "property", "path", "alternativePath",
    "message", "sparql", "select", "prefixes", "declare", "prefix", "namespace",
}  # fmt: skip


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
    data = TripleTable(open_store(turtle_folder))
    checker = _Checker(TripleTable(open_store(schema_file("shapes.ttl"))), data)
    return Validation(len(data.store), tuple(sorted(set(checker.violations()))))


class _Checker:
    def __init__(self, shapes: TripleTable, data: TripleTable) -> None:
        self._shapes, self._data = shapes, data
        used = {quad.predicate.value for quad in shapes.store if quad.predicate.value.startswith(SH)}
        if unknown := {iri.removeprefix(SH) for iri in used} - _STRUCTURE - COMPONENTS.keys():
            raise NotImplementedError(f"kg/rdf/constraints.py has no sh:{min(unknown)}")

    def violations(self) -> Iterator[Violation]:
        for shape in self._shapes.instances(NamedNode(f"{SH}NodeShape")):
            nodes = set(self._targets(shape))
            yield from self._broken(shape, {node: {node} for node in nodes})
            for part in self._stated(shape, "property"):
                [path] = self._stated(part, "path")
                yield from self._broken(part, self._values(nodes, path))
            for rule in self._stated(shape, "sparql"):
                yield from (
                    self._violation(rule, value) for node in nodes for value in self._select(rule, node)
                )

    def _stated(self, shape: Node, name: str) -> Set[Node]:
        return self._shapes.objects(shape, NamedNode(SH + name))

    def _targets(self, shape: Node) -> Iterator[Node]:
        yield from self._stated(shape, "targetNode")
        for kind in self._stated(shape, "targetClass"):
            yield from self._data.instances(kind)
        for predicate in self._stated(shape, "targetSubjectsOf"):
            yield from self._data.column(predicate)
        for predicate in self._stated(shape, "targetObjectsOf"):
            for objects in self._data.column(predicate).values():
                yield from objects

    def _values(self, nodes: Set[Node], path: Node) -> dict[Node, Set[Node]]:
        if isinstance(path, NamedNode):
            column = self._data.column(path)
            return {node: column.get(node, frozenset()) for node in nodes}
        [choices] = self._stated(path, "alternativePath")
        found = [self._values(nodes, choice) for choice in self._shapes.members(choices)]
        return {node: {value for values in found for value in values[node]} for node in nodes}

    def _broken(self, shape: Node, values: dict[Node, Set[Node]]) -> Iterator[Violation]:
        for name, component in COMPONENTS.items():
            for parameter in self._stated(shape, name):
                holds = component(parameter, self._shapes, self._data)
                yield from (self._violation(shape, node) for node in values if not holds(node, values[node]))

    def _select(self, rule: Node, focus: Node) -> Iterator[Node]:
        [query] = self._stated(rule, "select")
        solutions: Any = self._data.store.query(
            query.value, prefixes=PREFIXES, substitutions={Variable("this"): focus}
        )
        return (solution["value"] or focus for solution in solutions)

    def _violation(self, shape: Node, node: Node) -> Violation:
        [message] = self._stated(shape, "message")
        return Violation(message.value, getattr(node, "value", str(node)))
