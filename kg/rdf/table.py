"""Triples by predicate and subject, for checks that read each of them several times."""

from collections.abc import Iterator, Set
from functools import cache
from typing import Any

from pyoxigraph import NamedNode, Store

from kg.rdf.namespaces import term

#: An IRI, a blank node or a literal.
Node = Any


class TripleTable:
    """Reads each predicate from the store once, when it is first asked for."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.column = cache(self._column)

    def _column(self, predicate: NamedNode) -> dict[Node, set[Node]]:
        """The objects of each subject."""
        column: dict[Node, set[Node]] = {}
        for quad in self.store.quads_for_pattern(None, predicate, None):
            column.setdefault(quad.subject, set()).add(quad.object)
        return column

    def objects(self, subject: Node, predicate: NamedNode) -> Set[Node]:
        return self.column(predicate).get(subject, frozenset())

    def instances(self, kind: Node) -> set[Node]:
        """Also those of its subclasses."""
        solutions: Any = self.store.query(
            f"SELECT ?node {{ ?kind {term('rdfs:subClassOf')}* {kind} . ?node a ?kind }}"
        )
        return {solution[0] for solution in solutions}

    def members(self, head: Node) -> Iterator[Node]:
        """The items of an RDF list."""
        while head != term("rdf:nil"):
            yield from self.objects(head, term("rdf:first"))
            [head] = self.objects(head, term("rdf:rest"))
