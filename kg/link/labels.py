"""What each node is called, and its type."""

import re

from kg.link.forms import Name
from kg.link.nodes import Node, Nodes
from kg.link.spelling import is_coded, key_of
from kg.link.usages import Usage
from kg.records import ENTITY_TYPES

_CAPITALISED = re.compile(r"(?<![^\s\-/(])[A-Z][a-z]+(?![^\s\-/)])")
#: Endings that no person's or product's name is likely to have.
_COMMON_ENDING = re.compile(
    r"(?:ing|ed|ive|ion|al|ic|ous|ity|ness|ment|ble|ly|ance|ence|ent|ware|wise|ure)s?$"
)


def name_nodes(nodes: Nodes) -> None:
    """Give each node its other names from the papers and, outside the vocabulary, a label and a type."""
    common = nodes.vocabulary.common_words
    for node in nodes:
        usages = node.usages
        if node.entry is None:
            if len(usages) > 1 and not node.proposal:
                totals = [sum(scores) for scores in zip(*(u.term.type_scores for u in usages), strict=True)]
                node.type = ENTITY_TYPES[totals.index(max(totals))]
            node.label = _label(node, common)
        if node.entry or len(usages) > 1 or len(usages[0].term.forms) > 1:
            node.other_names = _other_names(node, common)


def natural_case(phrase: str, common: frozenset[str], text: str) -> str:
    """A phrase without the capitals of a title or a sentence's start. Proper nouns keep theirs."""

    def lowered(match: re.Match[str]) -> str:
        word = match[0].lower()
        is_common = word in common or word.removesuffix("s") in common or _COMMON_ENDING.search(word)
        return word if is_common or f" {word}" in text else match[0]

    return phrase if phrase.islower() else _CAPITALISED.sub(lowered, phrase)


def _label(node: Node, common: frozenset[str]) -> str:
    """A named thing goes by its short name, and a general term by its long form."""
    first = node.usages[0]
    if first.short and (not first.long or node.proposal or node.type == "dataset" or _is_coined(first)):
        return first.short.text
    if first.name.text.islower() or node.type == "dataset":
        return first.name.text
    can_be_name = node.proposal or (node.type == "technique" and not first.short)
    is_capitalised = all(usage.is_capitalised() for usage in node.usages)
    if can_be_name and is_capitalised:
        return first.name.text
    phrases = [usage.long.text for usage in node.usages if usage.long]
    # The fewest capitals: written out, and as running text has it.
    plainest = min(phrases, key=lambda phrase: sum(map(str.isupper, phrase)))
    natural = natural_case(plainest, common, first.paper.abstract)
    # A proper name that holds a common word, like Belly River Group, is not lowered in part.
    return plainest if is_capitalised and not first.short and _CAPITALISED.search(natural) else natural


def _is_coined(usage: Usage) -> bool:
    """Whether the short name is made to be said, like PatchTST, and not mere initials."""
    assert usage.short
    return sum(map(str.islower, usage.short.text.removesuffix("s"))) > 2


def _other_names(node: Node, common: frozenset[str]) -> tuple[str, ...]:
    names = {name if is_coded(name) else name.lower(): name for name in (*node.other_names, node.label)}
    is_general = node.label[:1].islower()
    for usage in node.usages:
        for name in usage.names:
            form = name.text
            if form in names or (folded := form if name.coded else form.lower()) in names:
                continue
            if _is_name_of(node, name, usage):
                names[folded] = natural_case(form, common, "") if is_general else form
    return tuple(sorted(set(names.values()) - {node.label}))


def _is_name_of(node: Node, name: Name, usage: Usage) -> bool:
    """Whether a form names the node in any paper. One abstract may say "RL" for offline RL."""
    if node.entry in name.entries or name.key == usage.name.key:
        return True
    if name.coded and f"({name.text})" in usage.paper.abstract:
        return node.proposal is not None or not any(
            key_of(entry.label) in usage.name.key for entry in name.entries
        )
    if node.proposal:
        return name is usage.short or (usage is node.proposal and not name.entries)
    return node.entry is None and not name.entries and len(node.usages) == 1
