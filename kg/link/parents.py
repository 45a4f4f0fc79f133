"""Parents for names that the vocabulary lacks, read from the names themselves."""

import re
from collections.abc import Iterator

from kg.link.kinds import descriptions
from kg.link.nodes import Node, Nodes
from kg.link.spelling import TAILS, Words, is_coded, key_of, written_form
from kg.link.wordlists import word_set, word_table
from kg.records import EntityType

_PREPOSITIONS, _NEGATIONS, _DENIALS = word_set("prepositions"), word_set("negations"), word_set("denials")
_TOPIC_LINKS, _KIND_HEADS = word_set("topic_links"), word_set("kind_heads")
_TOPICS = {key_of(modifier): key_of(topic) for modifier, topic in word_table("topics").items()}
_NAME_PARTS = word_table("name_parts")

#: The last part of a version's name: the 7B of Llama-2-7B, the v2 of DINOv2, the C of ImageNet-C.
_VERSION = re.compile(r"(?:[- /_][^- /_]+|(?<=[A-Za-z])[vV]?\d[\d.]*[A-Za-z]?|\++)$")
_NAME_JOINT = re.compile(r"(?<=[a-z\d])(?=[A-Z])|(?<=-)|(?=former$)")
#: No known name has more words; it bounds the search inside a phrase.
_LONGEST_NAME = 5


def find_parents(nodes: Nodes) -> None:
    """Give parents to every node outside the vocabulary."""
    finder = ParentFinder(nodes)
    for node in nodes:
        if node.entry is None and node.usages:
            node.parents = [parent for parent in dict.fromkeys(finder.parents(node)) if parent is not node]


class ParentFinder:
    """Finds the known things that a name is a kind or a version of."""

    def __init__(self, nodes: Nodes) -> None:
        self._nodes, self._vocabulary = nodes, nodes.vocabulary
        #: Names outside the vocabulary that can be parents. A proposed phrase is its paper's alone.
        self._unseen: dict[str, list[Node]] = {}
        for node in nodes:
            if node.entry is None and node.usages:
                first = node.usages[0]
                name = first.short if node.proposal else first.name
                if name and (name.coded or len(name.words) > 1):
                    self._unseen.setdefault(name.key, []).append(node)

    def parents(self, node: Node) -> Iterator[Node]:
        """By version, by the words of its phrase, and by what its own paper says it is."""
        first = node.usages[0]
        if not node.label.islower() and (first.short or node.type == "dataset" or node.label[-1].isdigit()):
            yield from self._families(node)
        if node.type == "dataset":
            return
        if first.long:
            yield from self.of_phrase(first.long.words, node.type, whole=node.proposal is not None)
        if node.proposal and node.type == "technique" and not node.label.islower():
            for description in descriptions(node.proposal):
                yield from self._of_description(description)

    def of_phrase(self, words: Words, kind: EntityType, *, whole: bool = False) -> Iterator[Node]:
        """What a phrase is a kind of, and the topics that its modifiers name."""
        head = words
        if not _PREPOSITIONS.isdisjoint(words):
            # In "out-of-distribution" and "in-context" the preposition starts no complement.
            cuts = (
                i
                for i in range(1, len(words))
                if words[i] in _PREPOSITIONS and words[i - 1] not in _NEGATIONS
            )
            head = words[: next(cuts, len(words))]
        is_cut = len(head) < len(words)
        if not is_cut or len(head) > 1:
            yield from self._kinds(head, kind, whole or is_cut)
        if len(words) > 1:
            yield from self._topics(words, len(head))

    def _kinds(self, words: Words, kind: EntityType, whole: bool) -> Iterator[Node]:
        """The longest known ending, and known names made of the phrase's first and last words."""
        count = len(words)
        found_at = count
        for start in range(0 if whole else 1, count):
            if start and words[start - 1] in _NEGATIONS:
                break
            key = "".join(words[start:])
            parent = self._known(key) or (self._plain(key) if start < count - 1 else None)
            if parent and _can_be_kind(kind, parent, words[start:]):
                yield parent
                if parent.entry:
                    found_at = start
                    break
        for front in range(1, min(found_at, 3) + 1):
            for back in range(front + 1, count):
                if words[back - 1] in _DENIALS or words[back - 1] in _NEGATIONS or "to" in words[front:back]:
                    break
                parent = self._known("".join(words[:front] + words[back:]))
                if parent and parent.type == kind and count - back + front > 2:
                    yield parent
                    break

    def _topics(self, words: Words, head_end: int) -> Iterator[Node]:
        """Topics named inside a phrase: "federated X", "LLM-based X", "X for object detection"."""
        count = len(words)
        start = 0
        while start < count:
            step = 1
            for end in range(min(count, start + _LONGEST_NAME), start, -1):
                key = "".join(words[start:end])
                if key not in _TOPICS and (key not in self._vocabulary.by_key or end - start == count):
                    continue
                after = words[end] if end < count else ""
                if after in _DENIALS or (start and words[start - 1] in _NEGATIONS):
                    step = end - start
                    break
                if key in _TOPICS and end == head_end:  # a last word is no modifier: "heat diffusion"
                    continue
                topic = self._known(_TOPICS.get(key, key))
                if topic is None or not (
                    key in _TOPICS or _is_topic(topic, end - start, after, start >= head_end)
                ):
                    continue
                yield topic
                step = end - start
                break
            start += step

    def _of_description(self, description: str) -> Iterator[Node]:
        words = self._vocabulary.written_out(description, {})
        head, _, _ = " ".join(words).partition(" for ")
        head_words = tuple(head.split())
        if len(head_words) > 1 and head_words[-1] in TAILS:
            yield from self._kinds(head_words[:-1], "task", whole=True)
        yield from self.of_phrase(words, "technique", whole=True)

    def _families(self, node: Node) -> Iterator[Node]:
        """Llama-2 under Llama, Tiny-ImageNet under ImageNet, HyperNeRF under NeRF."""
        name = node.label
        while (shorter := _VERSION.sub("", name)) not in (name, ""):
            name = shorter
            if family := self._bearer(name, node):
                yield family
                break
        joints = [match.start() for match in _NAME_JOINT.finditer(node.label)]
        if node.type == "technique" and joints:
            for part in (node.label[: joints[0]].rstrip("-"), node.label[joints[-1] :]):
                if part in _NAME_PARTS and (topic := self._known(key_of(_NAME_PARTS[part]))):
                    yield topic
        for start in sorted((*joints, *(i + 1 for i, c in enumerate(node.label) if c == " "))):
            if (family := self._bearer(node.label[start:], node)) and family.entry:
                yield family
                break

    def _bearer(self, name: str, child: Node) -> Node | None:
        """The one thing that goes by a name, written just so."""
        key = key_of(name)
        if len(key) < 3 or name.islower():
            return None
        if entry := self._vocabulary.only(key):
            spellings = [known for known in entry.names if not known.islower()]
            is_named = written_form(name) in map(written_form, spellings) or (
                len(key) > 4 and key == key_of(entry.label) and bool(spellings) and not entry.label.islower()
            )
            return self._nodes.known(entry) if is_named and entry.type == child.type else None
        namesakes = self._unseen.get(key, ())
        if len(namesakes) == 1 and len(key) > 3 and is_coded(name):
            family = namesakes[0]
            same_paper = family.usages[0].paper is child.usages[0].paper
            if family.label == name and family.type == child.type and (same_paper or len(family.usages) > 1):
                return family
        return None

    def _known(self, key: str) -> Node | None:
        entry = self._vocabulary.only(key)
        return self._nodes.known(entry) if entry else None

    def _plain(self, key: str) -> Node | None:
        """A phrase outside the vocabulary that several papers use, and so an established one."""
        namesakes = self._unseen.get(key)
        return (
            namesakes[0] if namesakes and len(namesakes[0].usages) > 1 and not namesakes[0].proposal else None
        )


def _can_be_kind(kind: EntityType, parent: Node, ending: Words) -> bool:
    if parent.type == "dataset":
        return False
    if len(ending) > 1:
        return True
    is_telling = ending[0] in _KIND_HEADS or is_coded(parent.label)
    return is_telling and (parent.type == kind or {kind, parent.type} == {"technique", "task"})


def _is_topic(node: Node, word_count: int, after: str, in_complement: bool) -> bool:
    """Whether a known name inside a phrase is a field that the phrase belongs to."""
    if node.generic or node.type not in ("task", "technique"):
        return False
    if after in _TOPIC_LINKS:
        return node.type == "technique" or word_count > 1
    return word_count > 1 or (not in_complement and is_coded(node.label))
