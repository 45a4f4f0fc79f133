"""The family of a named thing: Llama-2 under Llama, Tiny-ImageNet under ImageNet, HyperNeRF under NeRF."""

import re
from collections.abc import Iterator

from kg.link.nodes import Node, Nodes
from kg.link.spelling import key_of, written_form
from kg.link.wordlists import word_table

_NAME_PARTS = word_table("name_parts")
#: The last part of a version's name: the 7B of Llama-2-7B, the v2 of DINOv2, the C of ImageNet-C.
_VERSION = re.compile(r"(?:[- /_][^- /_]+|(?<=[A-Za-z])[vV]?\d[\d.]*[A-Za-z]?|(?<!\+)\++)$")
_NAME_JOINT = re.compile(r"(?<=[a-z\d])(?=[A-Z])|(?<=[- ])|(?=former$)")
#: Shorter parts of a name match by chance. Outside the vocabulary, one more letter is asked for.
_SHORTEST_FAMILY = 3


class Families:
    """Finds the named things whose name is part of another's."""

    def __init__(self, nodes: Nodes) -> None:
        self._nodes, self._vocabulary = nodes, nodes.vocabulary
        self._by_label: dict[str, list[Node]] = {}
        for node in nodes:
            if node.entry is None and len(node.label) > _SHORTEST_FAMILY and not node.label.islower():
                self._by_label.setdefault(node.label, []).append(node)

    def of(self, node: Node) -> Iterator[Node]:
        """The thing that a name is a version of, the topic that its parts give away, and what it ends in."""
        name = label = node.label
        while (shorter := _VERSION.sub("", name)) not in (name, ""):
            name = shorter
            if family := self._known(name, node) or self._unseen(name, node):
                yield family
                break
        joints = [match.start() for match in _NAME_JOINT.finditer(label)]
        if node.type == "technique" and joints:
            for part in (label[: joints[0]].rstrip("-"), label[joints[-1] :]):
                if part in _NAME_PARTS:
                    yield self._nodes.known(self._vocabulary.by_label[_NAME_PARTS[part]])
        for start in joints:
            if family := self._known(label[start:], node):
                yield family
                break

    def _known(self, name: str, child: Node) -> Node | None:
        key = key_of(name)
        entry = self._vocabulary.only(key)
        if entry is None or entry.type != child.type or len(key) < _SHORTEST_FAMILY or name.islower():
            return None
        # LLaMA is Llama, but a short name must be written just so.
        is_label = (
            len(key) > _SHORTEST_FAMILY + 1 and not entry.label.islower() and key == key_of(entry.label)
        )
        return (
            self._nodes.known(entry)
            if is_label or written_form(name) in map(written_form, entry.names)
            else None
        )

    def _unseen(self, name: str, child: Node) -> Node | None:
        """The one thing of that name, if the same paper or several others name it."""
        namesakes = self._by_label.get(name, ())
        if len(namesakes) != 1 or (family := namesakes[0]).type != child.type:
            return None
        same_paper = family.usages[0].paper is child.usages[0].paper
        return family if same_paper or (len(family.usages) > 1 and not child.proposal) else None
