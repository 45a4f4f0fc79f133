"""What a paper says that its own proposed thing is: "X, a diffusion model for video editing"."""

import re

from kg.link.usages import Usage

#: A noun phrase, up to the clause or the means that follows it. "For" and "of" belong to it.
_PHRASE = (
    r"((?:(?!(?:that|which|who|where|whose|to|with|without|by|via|using|through|based|in|on|from|is|are|as|"
    r"and \w+s|capable|able|designed|trained|built|tailored|inspired|called|named|termed|dubbed|we)[ ,])"
    r"[\w'’+-]++(?:,(?= \w+(?:al|ive|ent|ble|ed|ic|free)\b))? ?(?:\(\S+\) ?)?){1,12})"
)
_AFTER = re.compile(rf"[)\"”]?(?: \([^()]*\))?(?:,|:| is| ?[-–—]+) ?(?:[Aa]n?|[Tt]he first) {_PHRASE}")
_BEFORE = re.compile(
    rf"\ban? {_PHRASE},? ?(?:which we |that we |we )?"
    r"(?:called|named|termed|dubbed|coined|namely|call|name|term|dub|referred to as)(?: as)?(?: the)? [\"“]?$"
)
_NAMING_WORD = re.compile(r"(?:call|name|term|dub|coin|referred)\w*(?: to)?(?: as)?(?: the)? [\"“]?$")
_SUBTITLE = re.compile(rf": (?:An? |The |Towards? )?{_PHRASE}", re.IGNORECASE)
_ASIDE = re.compile(r" ?\(\S+\)")
#: How far before a name its description can start.
_REACH = 160


def descriptions(proposal: Usage) -> list[str]:
    """The noun phrases set beside the name of a proposed thing: the abstract's, then the title's."""
    paper, text = proposal.paper, proposal.paper.text
    found = []
    for start, end in proposal.term.mentions:
        if start < paper.abstract_start:
            continue
        match = _AFTER.match(text, end)
        if match is None and _NAMING_WORD.search(text, max(0, start - 24), start):
            match = _BEFORE.search(text, max(paper.abstract_start, start - _REACH), start)
        if match:
            found.append(match[1])
            break
    mentions = proposal.term.mentions
    if mentions and mentions[0][0] == 0 and (match := _SUBTITLE.match(text, mentions[0][1])):
        found.append(match[1])
    return [_ASIDE.sub("", phrase).strip(" ,") for phrase in found]
