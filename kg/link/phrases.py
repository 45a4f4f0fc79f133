"""What a phrase says about its parents: the kind that it ends in, and the topics that it names."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from kg.link.nodes import Node, Nodes
from kg.link.spelling import TAILS, Words, is_coded, key_of
from kg.link.wordlists import word_set, word_table
from kg.records import EntityType

_PREPOSITIONS, _NEGATIONS, _DENIALS = word_set("prepositions"), word_set("negations"), word_set("denials")
_TOPIC_LINKS, _KIND_HEADS = word_set("topic_links"), word_set("kind_heads")
_TOPICS = {key_of(modifier): topic for modifier, topic in word_table("topics").items()}
#: Hardly a known name has more words; it bounds the search inside a phrase.
_LONGEST_NAME = 5


class PhraseParents:
    """Finds known things inside a phrase. `established` holds the usual phrases outside the vocabulary."""

    def __init__(self, nodes: Nodes, established: Mapping[str, Node]) -> None:
        self._nodes, self._vocabulary, self._established = nodes, nodes.vocabulary, established

    def of_name(self, words: Words, kind: EntityType, *, whole: bool = False) -> Iterator[Node]:
        """The parents of a name. With `whole`, the phrase itself can be one: it only describes the child."""
        head, aim = _head_and_aim(words)
        is_cut = len(head) < len(words)
        if len(head) > 1 or (whole and not is_cut):
            yield from self._kinds(head, kind, whole or is_cut)
            yield from self._topics(head)
        if aim and (task := self._task_of(aim)):
            yield task

    def of_description(self, words: Words) -> Iterator[Node]:
        """The parents of a technique that its paper calls this: "federated learning framework for X"."""
        head, _ = _head_and_aim(words)
        if len(head) > 1 and head[-1] in TAILS:
            yield from self._kinds(head[:-1], "task", whole=True)
        yield from self.of_name(words, "technique", whole=True)

    def _kinds(self, words: Words, kind: EntityType, whole: bool) -> Iterator[Node]:
        """The longest known ending, and known names made of the phrase's first and last words."""
        count = found_at = len(words)
        for start in range(0 if whole else 1, count):
            if start and words[start - 1] in _NEGATIONS:
                continue
            key = "".join(words[start:])
            if parent := self._known(key):
                if _can_be_kind(kind, parent, words[start:]):
                    yield parent
                    found_at = start
                    break
            elif (parent := self._established.get(key)) and parent.type == kind:
                yield parent
        for front in range(1, min(found_at, 3, count - 2) + 1 if count > 3 else 0):
            for back in range(front + 1, count - (front == 1)):
                if words[back - 1] in _DENIALS or words[back - 1] in _NEGATIONS or words[back - 1] == "to":
                    break
                parent = self._known("".join(words[:front] + words[back:]))
                if parent and parent.type == kind:
                    yield parent
                    break

    def _topics(self, words: Words) -> Iterator[Node]:
        """Topics named before the last word: "federated X", "LLM-based X", "LLM evaluation"."""
        by_key, last = self._vocabulary.by_key, len(words) - 1
        start = 0
        while start < last:
            key, topic, topic_end = "", None, start + 1
            for end in range(start + 1, min(last, start + _LONGEST_NAME) + 1):
                key += words[end - 1]
                if key in _TOPICS:
                    topic, topic_end = self._nodes.known(self._vocabulary.by_label[_TOPICS[key]]), end
                elif key in by_key and (node := self._topic(key, end - start, words[end])):
                    topic, topic_end = node, end
            if topic and words[topic_end] not in _DENIALS and not (start and words[start - 1] in _NEGATIONS):
                yield topic
            start = topic_end

    def _topic(self, key: str, word_count: int, after: str) -> Node | None:
        """The field that a known name stands for as a modifier. Its synonyms are too often adjectives."""
        entry = self._vocabulary.only(key)
        if (
            entry is None
            or entry.flag
            or entry.type not in ("task", "technique")
            or key != key_of(entry.label)
        ):
            return None
        if word_count > 1 or is_coded(entry.label) or (after in _TOPIC_LINKS and key in _KIND_HEADS):
            return self._nodes.known(entry)
        return None

    def _task_of(self, aim: Words) -> Node | None:
        """The task in "… for few-shot object detection"."""
        return next(
            (node for node in self._kinds(aim, "task", True) if node.type == "task" and not node.generic),
            None,
        )

    def _known(self, key: str) -> Node | None:
        entry = self._vocabulary.only(key)
        return self._nodes.known(entry) if entry else None


def _head_and_aim(words: Words) -> tuple[Words, Words]:
    """The words before the first preposition, and those after "for" up to the next one."""
    if _PREPOSITIONS.isdisjoint(words):
        return words, ()
    # In "out-of-distribution" and "in-context" the preposition starts no complement.
    cuts = [i for i in range(1, len(words)) if words[i] in _PREPOSITIONS and words[i - 1] not in _NEGATIONS]
    cuts.append(len(words))
    aims = (words[start + 1 : end] for start, end in pairwise(cuts) if words[start] == "for")
    return words[: cuts[0]], next(aims, ())


def _can_be_kind(kind: EntityType, parent: Node, ending: Words) -> bool:
    if parent.type == "dataset" or (parent.type == "metric" != kind and parent.generic):
        return False
    if len(ending) > 1:
        return True
    is_telling = ending[0] in _KIND_HEADS or is_coded(parent.label)
    return is_telling and (parent.type == kind or {kind, parent.type} == {"technique", "task"})
