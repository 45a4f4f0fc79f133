"""Decides a thing's role from all its mentions together, and picks the sentence that shows it."""

import math
import re
import tomllib
from bisect import bisect_right
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from kg.extract.grouping import Mention
from kg.records import ROLES, Role, Span

_CUES = {
    role: re.compile(rf"\b(?:{'|'.join(stems)})", re.IGNORECASE)
    for role, stems in tomllib.loads((Path(__file__).parent / "role_cues.toml").read_text("utf-8")).items()
}
_OWN_WORK = re.compile(r"\b(?:[Ww]e|[Oo]ur|[Tt]his (?:paper|work))\b")
#: A cue speaks of the names in about the next ten words.
CUE_REACH = 70


def _sentence_of(mention: Mention, sentences: Sequence[Span]) -> Span:
    return sentences[max(0, bisect_right(sentences, (mention.span[0], math.inf)) - 1)]


def role_evidence(text: str, group: Sequence[Mention], sentences: Sequence[Span]) -> list[float]:
    """The network's scores, and what no single mention shows: how often, how early, after which words."""
    shares = np.array([mention.score for mention in group]) / sum(mention.score for mention in group)
    roles = (shares[:, None] * [mention.role for mention in group]).sum(0)
    types = (shares[:, None] * [mention.type for mention in group]).sum(0)
    spans = sorted(mention.span for mention in group)
    (first, first_end), last = spans[0], spans[-1][0]
    before = [text[max(_sentence_of(m, sentences)[0], m.span[0] - CUE_REACH) : m.span[0]] for m in group]
    own_work = _OWN_WORK.search(text)
    flags = [
        first < text.find("\n"),
        first == 0 and text[first_end : first_end + 1] == ":",
        own_work is not None and last < own_work.start(),
        any(text[start + 1 : end] != text[start + 1 : end].lower() for start, end in spans),
        *(any(map(_CUES[role].search, before)) for role in ("proposes", "compares", "uses")),
    ]
    return [1, *np.log(roles + 0.01), *roles, *types, math.log(len(group)), first / len(text), *flags]


def decide_role(
    text: str, group: Sequence[Mention], sentences: Sequence[Span], weights: Sequence[Sequence[float]]
) -> Role:
    return ROLES[(np.array(role_evidence(text, group, sentences)) * weights).sum(1).argmax()]


def showing_sentence(text: str, group: Sequence[Mention], role: Role, sentences: Sequence[Span]) -> Span:
    """The first sentence that words the role, else the one where the model is surest; a title last."""
    title_end = text.find("\n")

    def merit(mention: Mention) -> tuple[tuple[bool, bool, float], Span]:
        sentence = _sentence_of(mention, sentences)
        worded = role in _CUES and _CUES[role].search(text, *sentence) is not None
        rank = -mention.span[0] if worded else float(mention.role[ROLES.index(role)])
        return (mention.span[0] > title_end, worded, rank), sentence

    return max(map(merit, group))[1]
