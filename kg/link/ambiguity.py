"""Abbreviations that their paper does not define: what they can mean, and when the paper shows which."""

from collections import Counter
from collections.abc import Collection, Sequence

from kg.link.nodes import Node
from kg.link.senses import SHORT_ABBREVIATION, rules_out
from kg.link.spelling import SMALL_WORDS, is_coded, words_of
from kg.link.usages import Usage
from kg.link.wordlists import word_set

_COMMONPLACES = word_set("commonplaces")
#: The vocabulary's meaning counts as this many definitions, so that a few papers that define RL or
#: GAN in a way of their own do not unsettle it, but a corpus from another field does.
VOCABULARY_WEIGHT = 6
#: A meaning with less than this share of the commonest one's definitions is no rival to it.
RIVAL_SHARE = 0.34


def likely_meanings(usage: Usage, known: Sequence[Node], defined: Counter[Node]) -> tuple[list[Node], bool]:
    """What the vocabulary and the corpus mean by a short name, and whether that settles it."""
    weights = Counter({node: count for node, count in defined.items() if not rules_out(usage, node.type)})
    fitting = [node for node in known if not rules_out(usage, node.type)] or list(known)
    for node in fitting:
        weights[node] += VOCABULARY_WEIGHT
    most = max(weights.values(), default=0)
    meanings = [node for node, weight in weights.items() if node in fitting or weight >= RIVAL_SHARE * most]
    # One paper's definition of two or three letters says little about another paper's use of them.
    return meanings, len(meanings) == 1 and (most > 1 or len(usage.name.key) > SHORT_ABBREVIATION)


def choose_by_context(usage: Usage, meanings: Sequence[Node]) -> Node | None:
    """The one meaning whose telling words the paper uses: "segmentation" for SAM, "privacy" for DP."""
    if not meanings:
        return None
    text = usage.paper.text.lower()
    words = [_long_words(node) for node in meanings]
    shown = []
    for node, own in zip(meanings, words, strict=True):
        telling = own.difference(*(other for other in words if other is not own))
        if speaks_of(text, telling):
            shown.append(node)
    return shown[0] if len(shown) == 1 else None


def speaks_of(text: str, words: Collection[str], share: float = 0.5) -> bool:
    """Whether a text in lower case has this share of the words, in any ending: "private" shows "privacy"."""
    hits = sum(word[: max(5, len(word) - 2)] in text for word in words)
    return hits >= max(share * len(words), 1)


def telling_words(phrase: str) -> set[str]:
    """A phrase's words, without those that any paper has."""
    return set(words_of(phrase)) - SMALL_WORDS - _COMMONPLACES


def _long_words(node: Node) -> set[str]:
    names = node.entry.names if node.entry else (node.usages[0].name.text,)
    return telling_words(next((name for name in names if not is_coded(name)), ""))
