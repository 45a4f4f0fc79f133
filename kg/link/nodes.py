"""Entities while they are being formed: what has gathered under each, and the ids they take."""

from collections.abc import Iterator

from msgspec import Struct

from kg.link.spelling import slug_of
from kg.link.usages import Usage
from kg.link.vocabulary import Entry, Vocabulary
from kg.records import EntityType, Paper


class Node(Struct, eq=False, kw_only=True):
    """One thing, with every usage that means it. The oldest paper's comes first, or the proposer's."""

    id: str
    usages: list[Usage] = []
    #: Its row in the vocabulary, if it has one.
    entry: Entry | None = None
    #: The usage in which a paper proposes it, if the vocabulary does not know it.
    proposal: Usage | None = None
    label: str = ""
    type: EntityType = "concept"
    other_names: tuple[str, ...] = ()
    generic: bool = False
    parents: "list[Node]" = []
    #: The rule that set its parents, if the user did.
    parents_set_at: str = ""
    #: The node that the user merged it into.
    merged_into: "Node | None" = None
    banned: bool = False


class Nodes:
    """All nodes by id. Those of the vocabulary come into being when they are first asked for."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.by_id: dict[str, Node] = {}
        self._by_entry: dict[Entry, Node] = {}

    def __iter__(self) -> Iterator[Node]:
        return iter(list(self.by_id.values()))

    def known(self, entry: Entry) -> Node:
        """The node of a vocabulary entry, with its ancestors."""
        if (node := self._by_entry.get(entry)) is None:
            node = Node(
                id=entry.id, entry=entry, label=entry.label, type=entry.type, generic=entry.flag == "generic"
            )
            node.other_names = tuple(self.vocabulary.clear_names(entry))
            self._by_entry[entry] = self.by_id[node.id] = node
            node.parents = [self.known(self.vocabulary.by_label[label]) for label in entry.broader]
        return node

    def new(self, name: str, kind: EntityType, paper: Paper | None = None) -> Node:
        """A node outside the vocabulary. With a paper, the id says whose meaning of the name it is.

        Nodes are made oldest paper first, so where two want one id, adding later papers moves neither.
        """
        wanted = f"{slug_of(name)}/{slug_of(paper.id)}" if paper else slug_of(name)
        free, count = wanted, 1
        while free in self.by_id or free in self.vocabulary.ids:
            free = f"{wanted}-{kind}" if count == 1 else f"{wanted}-{kind}-{count}"
            count += 1
        node = self.by_id[free] = Node(id=free, type=kind)
        return node
