"""Which entity or paper a correction means."""

from collections.abc import Sequence

from kg.library.lookup import PaperFinder
from kg.link.nodes import Node, Nodes
from kg.link.spelling import key_of
from kg.records import Paper


class NoMatch(Exception):
    """A correction names nothing in this graph, or several things."""


class References:
    """Finds nodes by id or name, and papers by id, DOI, URL or title."""

    def __init__(self, nodes: Nodes, papers: Sequence[Paper]) -> None:
        self._nodes, self._papers = nodes, PaperFinder(papers)
        self._by_key: dict[str, dict[Node, None]] = {}
        for node in nodes:
            self.register(node)

    def register(self, node: Node) -> None:
        """Make a node findable by the names that it has now."""
        for name in (node.label, *node.other_names):
            self._by_key.setdefault(key_of(name), {})[node] = None

    def entities(self, name: str, *, alone: bool = False) -> list[Node]:
        """The nodes that go by a name. With `alone`, several raise `NoMatch`."""
        key = key_of(name)
        found = [
            node for node in self._by_key.get(key, ()) if key in map(key_of, (node.label, *node.other_names))
        ]
        if name in self._nodes.by_id:
            found = [self._nodes.by_id[name]]
        elif not found:
            entries = self._nodes.vocabulary.by_key.get(key, ())
            found = [self._nodes.known(entry) for entry in entries if entry.flag != "junk"]
        found = list(dict.fromkeys(map(_heir, found)))
        if alone and len(found) > 1:
            found = [node for node in found if node.label == name] or found
            if len(found) > 1:
                ids = ", ".join(sorted(node.id for node in found))
                raise NoMatch(f"{name!r} names several entities; give one of the ids {ids}")
        return found

    def entity(self, name: str, among: Sequence[Paper] = ()) -> Node:
        """The one node that goes by a name, or the one by that name in the given papers."""
        found = self.entities(name, alone=not among)
        if among:
            ids = {paper.id for paper in among}
            found = [node for node in found if any(usage.paper.id in ids for usage in node.usages)]
        if not found:
            raise NoMatch(f"no entity {'of that paper ' if among else ''}is called {name!r}")
        return found[0]

    def paper(self, reference: str) -> Paper:
        """The one paper with this id, DOI, URL or title."""
        found = self._papers.matches(reference)
        if len(found) != 1:
            raise NoMatch(f"{'several papers are' if found else 'no paper is'} known as {reference!r}")
        return found[0]


def _heir(node: Node) -> Node:
    while node.merged_into:
        node = node.merged_into
    return node
