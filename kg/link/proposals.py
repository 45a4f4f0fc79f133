"""Proposed things: whose claim to a name holds, and when another paper means that very thing."""

from collections.abc import Mapping, Sequence

from kg.link.ambiguity import speaks_of, telling_words
from kg.link.forms import Name
from kg.link.senses import SHORT_ABBREVIATION, same_expansion
from kg.link.spelling import is_wordlike, written_form
from kg.link.usages import Usage
from kg.link.vocabulary import Entry
from kg.link.wordlists import cue

_CITATION = cue("citation")
#: The share of a phrase's words that shows a paper to speak of it: both of two, two of three.
MOST = 0.65

#: Each paper's usages, by its id.
UsagesByPaper = Mapping[str, Sequence[Usage]]


def rightful_claim(claims: Sequence[Usage], entry: Entry) -> Usage | None:
    """Of the usages that propose a name of the vocabulary, the one that is about the vocabulary's thing."""
    confirmed = [usage for usage in claims if usage.long and usage.long.entries and usage.short]
    if not confirmed and entry.broader and is_wordlike(entry.label):
        # Many things are called DINO; the known one's paper speaks of what it is a kind of.
        kinds = list(map(telling_words, entry.broader))
        claims = [u for u in claims if any(speaks_of(u.paper.text.lower(), kind, MOST) for kind in kinds)]
    if not claims:
        return None
    first, *others = confirmed or claims
    return first if all(usage.paper is first.paper or is_earlier(first, usage) for usage in others) else None


def is_earlier(one: Usage, other: Usage) -> bool:
    """Whether one's paper is known to be of an earlier year than the other's."""
    return one.paper.year is not None and other.paper.year is not None and one.paper.year < other.paper.year


def cites_earlier_work(usage: Usage, proposal: Usage) -> bool:
    """Whether a paper credits the name to a work too old to be the proposal, or even its preprint."""
    text, year = usage.paper.text, proposal.paper.year
    citations = (_CITATION.match(text, end) for _, end in usage.term.mentions)
    return year is not None and any(match and int(match[1]) < year - 1 for match in citations)


def may_join(
    usage: Usage, name: Name, proposal: Usage, first_named: Usage | None, papers: UsagesByPaper
) -> bool:
    """Whether a usage means the one proposed thing that shares `name` with it."""
    if not name.coded and " " in name.text:
        return True  # the same phrase, not only the same letters
    if not proposal.is_capitalised():
        return not usage.is_capitalised()
    if first_named and is_earlier(first_named, proposal) and not (usage.long and usage.short):
        return False  # the name was in use before, so it has another bearer
    return means_the_same(usage, proposal, papers)


def means_the_same(usage: Usage, proposal: Usage, papers: UsagesByPaper) -> bool:
    """Whether two papers mean one thing by a name: by its expansion, or its spelling and their topics."""
    if usage.is_claimed() or cites_earlier_work(usage, proposal):
        return False  # another bearer of the name, whatever role the model gave it
    if usage.long and usage.short:
        if proposal.long and proposal.short:
            return same_expansion(usage.long.words, proposal.long.words)
        return speaks_of(proposal.paper.text.lower(), telling_words(usage.long.text), share=1)
    if written_form(usage.name.text) not in proposal.spellings:
        return False
    if len(usage.name.key) <= SHORT_ABBREVIATION and proposal.term.type != "dataset":
        return False
    if not is_wordlike(usage.name.text):
        return True
    ours, theirs = _topics(usage, papers), _topics(proposal, papers)
    return not (ours and theirs and ours.isdisjoint(theirs))


def _topics(usage: Usage, papers: UsagesByPaper) -> set[str]:
    """What else a usage's paper names, and the direct parents of that."""
    topics: set[str] = set()
    for other in papers[usage.paper.id]:
        if other.term is not usage.term:
            entries = other.name.entries
            if len(entries) != 1:
                topics.add(other.name.key)
            elif not entries[0].flag:
                topics.update((entries[0].label, *entries[0].broader))
    return topics
