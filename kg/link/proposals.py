"""Proposed things: whose claim to a name holds, and when another paper means that very thing."""

from collections.abc import Sequence

from kg.link.forms import Name
from kg.link.nodes import Node
from kg.link.senses import SHORT_ABBREVIATION, same_expansion
from kg.link.spelling import written_form
from kg.link.usages import Usage
from kg.link.wordlists import cue

_CITATION = cue("citation")


def rightful_claim(claims: Sequence[Usage]) -> Usage | None:
    """Of the usages that propose a name of the vocabulary, the one that is about the vocabulary's thing."""
    confirmed = [usage for usage in claims if usage.long and usage.short] or claims
    first = confirmed[0]
    rivals = (usage for usage in confirmed if usage.paper is not first.paper)
    return None if any(usage.paper.year == first.paper.year for usage in rivals) else first


def is_earlier(one: Usage, other: Usage) -> bool:
    """Whether one's paper is known to be of an earlier year than the other's."""
    return one.paper.year is not None and other.paper.year is not None and one.paper.year < other.paper.year


def cites_earlier_work(usage: Usage, proposal: Usage) -> bool:
    """Whether a paper credits the name to a work too old to be the proposal, or even its preprint."""
    text, year = usage.paper.text, proposal.paper.year
    citations = (_CITATION.match(text, end) for _, end in usage.term.mentions)
    return year is not None and any(match and int(match[1]) < year - 1 for match in citations)


def may_join(usage: Usage, name: Name, node: Node, first_named: Usage | None) -> bool:
    """Whether a usage means the one proposed thing that shares `name` with it."""
    proposal = node.usages[0]
    if not name.coded and " " in name.text:
        return True  # the same phrase, not only the same letters
    if usage.is_claimed() or cites_earlier_work(usage, proposal):
        return False  # another bearer of the name, whatever role the model gave it
    if usage.long and usage.short and proposal.long and proposal.short:
        return same_expansion(usage.long.words, proposal.long.words)
    if not proposal.is_capitalised():
        return not usage.is_capitalised()
    if first_named and is_earlier(first_named, proposal):
        return False  # the name was in use before, so it has another bearer
    if len(name.key) <= SHORT_ABBREVIATION and node.type != "dataset":
        return False
    return written_form(name.text) in proposal.spellings
