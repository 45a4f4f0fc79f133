"""What a paper says that its own work is: "X, a diffusion model for video editing"."""

import re
from collections.abc import Sequence

from kg.link.wordlists import cue
from kg.records import Paper, Span

_AFTER, _BEFORE, _SUBTITLE = cue("description_after"), cue("description_before"), cue("subtitle")
_NAMING, _CLAIMING, _CLAIM_END, _OBJECT = cue("naming"), cue("claiming"), cue("claim_end"), cue("object")
_ASIDE = re.compile(r" ?\(\S{1,80}\)")
#: How far before a name the verb that introduces it can start, and how far its description.
_VERB_REACH, _PHRASE_REACH = 24, 160


def claims_name(paper: Paper, mentions: Sequence[Span]) -> bool:
    """Whether the paper plainly gives a name to its own work: "Name: …" or "we propose Name"."""
    text = paper.text
    for start, end in mentions:
        if start == 0 and text[end : end + 1] in ":\n":
            return True
        if _CLAIM_END.match(text, end) and _CLAIMING.search(text, max(0, start - _VERB_REACH), start):
            return True
    return False


def descriptions(paper: Paper, mentions: Sequence[Span]) -> list[str]:
    """The noun phrases set beside the name of a proposed thing: the abstract's, then the title's."""
    text, offset = paper.text, paper.abstract_start
    found = []
    for start, end in mentions:
        if start < offset:
            continue
        match = _AFTER.match(text, end)
        if match is None and _NAMING.search(text, max(0, start - _VERB_REACH), start):
            match = _BEFORE.search(text, max(offset, start - _PHRASE_REACH), start)
        if match:
            found.append(match[1])
            break
    if mentions and mentions[0][0] == 0 and (match := _SUBTITLE.match(text, mentions[0][1])):
        found.append(match[1])
    return [_ASIDE.sub("", phrase).strip(" ,") for phrase in found]


def object_of(sentence: str) -> str:
    """What the authors say that they propose or study, up to its relative clause; empty if they do not.

    >>> object_of("Here we study how kelp grows in cold seas, and why.")
    'how kelp grows in cold seas'
    """
    match = _OBJECT.search(sentence)
    return _ASIDE.sub("", match[1]) if match else ""
