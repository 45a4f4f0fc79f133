"""Finding the user's own names in a paper's text, without the model."""

import re
from collections.abc import Iterable

from kg.link.forms import Name
from kg.link.nodes import Node
from kg.link.spelling import is_coded, key_of, words_of
from kg.link.usages import Usage
from kg.records import ENTITY_TYPES, Extraction, Paper, Role, Term


def name_pattern(names: Iterable[str]) -> re.Pattern[str]:
    """Matches whole names with any hyphens or plural. Case counts only in abbreviations and coined names.

    >>> name_pattern(["energy policies", "WHO"]).findall("Energy-policy for those who read WHO reports")
    ['Energy-policy', 'WHO']
    """
    patterns = []
    for name in sorted(names, key=lambda name: (-len(name), name)):
        *front, last = re.split(r"[\s-]+", name.strip(" -"))
        if is_coded(name):
            ending = re.escape(last.removesuffix("s")) + "s?"
        else:
            stem = re.sub(r"(?<=\w\w\w)(?:ies|y|(?<=ss|sh|ch)es|(?<!s)s)$", "", last)
            ending = re.escape(stem) + ("(?:y|ies)" if last[len(stem) :] in ("y", "ies") else "(?:e?s)?")
        pattern = r"[\s-]?".join([*map(re.escape, front), ending])
        patterns.append(pattern if is_coded(name) else f"(?i:{pattern})")
    return re.compile(rf"(?<!\w)(?:{'|'.join(patterns)})(?!\w)")


def stated_usage(
    paper: Paper, extraction: Extraction, pattern: re.Pattern[str], node: Node, role: Role
) -> Usage:
    """A usage on the user's word. Its evidence is the first sentence with one of the names, if any."""
    matches = list(pattern.finditer(paper.text))
    sentence = next(
        (
            (start, end)
            for match in matches
            for start, end in extraction.sentences
            if start <= match.start() < end
        ),
        (0, 0),
    )
    term = Term(
        forms=tuple(dict.fromkeys(match[0] for match in matches)),
        type=node.type,
        role=role,
        confidence=1.0,
        type_scores=tuple(float(kind == node.type) for kind in ENTITY_TYPES),
        mentions=tuple(match.span() for match in matches),
        sentence=sentence,
    )
    name = Name(node.label, words_of(node.label), key_of(node.label), False, ())
    return Usage(paper, term, (name,) * len(term.forms), name, None, corrected=True, stated=True)
