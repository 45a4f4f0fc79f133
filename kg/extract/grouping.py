"""From scored spans to the things that a text names: choose boundaries, then join mentions."""

import math
import re
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from kg.extract.sentences import sentence_starts
from kg.extract.span_model import Candidates, Scores
from kg.names import name_key
from kg.records import Span

#: Weaker spans cannot reach the confidence floor.
MIN_MENTION = 0.1
#: A weaker span is no further name of a thing; it would often be a description of it.
MIN_FURTHER_FORM = 0.3
MIN_SAME = 0.5
#: More names than this for one thing in one abstract means that a list was chained together.
MAX_NAMES = 5
_BRACKET_PAIR = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")


class Mention(NamedTuple):
    span: Span
    key: str
    score: float
    #: The summed scores of the overlapping spans that lost to this one.
    rivals: float
    type: Scores
    role: Scores
    window: int
    number: int


def _is_whole(form: str) -> bool:
    """Without a cased letter a form is a number, or a whole clause of a script that the model cannot read."""
    unpaired = _BRACKET_PAIR.sub("", form)
    return (
        form.lower() != form.upper()
        and not any(mark in unpaired for mark in ("(", ")", "[", "]", "\n", "://"))
        and (". " not in form or len(sentence_starts(form)) == 1)
    )


def choose_mentions(text: str, windows: Sequence[Candidates]) -> list[Mention]:
    """The best spans that do not overlap, best first."""
    mentions = []
    for at, window in enumerate(windows):
        scores = window.mention.tolist()
        chosen: dict[int, float] = {}
        for number in sorted(range(len(scores)), key=lambda n: (-scores[n], window.spans[n])):
            start, end = window.spans[number]
            winners = [n for n in chosen if window.spans[n][0] < end and start < window.spans[n][1]]
            for winner in winners:
                chosen[winner] += scores[number]
            if not winners and scores[number] >= MIN_MENTION and _is_whole(text[start:end]):
                chosen[number] = 0
        for number, rivals in chosen.items():
            span = window.spans[number]
            labels = window.type[number], window.role[number]
            mentions.append(
                Mention(span, name_key(text[slice(*span)]), scores[number], rivals, *labels, at, number)
            )
    return sorted(mentions, key=lambda mention: (-mention.score, mention.span))


def _affinities(mentions: Sequence[Mention], windows: Sequence[Candidates]) -> dict[tuple[str, str], float]:
    """For pairs of names, the mean probability over their mentions that they mean one thing."""
    sums: dict[tuple[str, str], list[float]] = {}
    for at, window in enumerate(windows):
        here = [mention for mention in mentions if mention.window == at]
        keys = sorted({mention.key for mention in here})
        weights = np.zeros((len(keys), len(window.spans)))
        for mention in here:
            weights[keys.index(mention.key), mention.number] = mention.score
        weights /= weights.sum(1, keepdims=True)
        means = weights @ window.same @ weights.T
        for a, b in np.argwhere(np.triu(means > MIN_SAME / 2, 1)).tolist():
            sums.setdefault((keys[a], keys[b]), []).append(means[a, b])
    return {pair: sum(values) / len(values) for pair, values in sums.items()}


def group_mentions(
    mentions: Sequence[Mention], windows: Sequence[Candidates], abbreviations: Sequence[tuple[str, str]]
) -> list[list[Mention]]:
    """Joins names by the paper's own abbreviations, then by the model's belief (average linkage)."""
    by_key: dict[str, list[Mention]] = {}
    for mention in mentions:
        by_key.setdefault(mention.key, []).append(mention)
    affinity = _affinities(mentions, windows)
    defined = {(min(pair), max(pair)) for pair in ([*map(name_key, forms)] for forms in abbreviations)}
    affinity |= {pair: 1.0 for pair in defined if pair[0] in by_key and pair[1] in by_key}
    groups = {key: frozenset([key]) for key in by_key}
    for a, b in sorted(affinity, key=lambda pair: (-affinity[pair], pair)):
        joined = groups[a] | groups[b]
        across = [(x, y) for x, y in combinations(sorted(joined), 2) if (x in groups[a]) != (y in groups[a])]
        believed = across and sum(affinity.get(pair, 0) for pair in across) / len(across) >= MIN_SAME
        if (believed or (a, b) in defined) and len(joined) <= MAX_NAMES:
            groups.update(dict.fromkeys(joined, joined))
    in_definition = {key for pair in defined for key in pair}
    result = []
    for keys in dict.fromkeys(groups.values()):
        best, *others = sorted(keys, key=lambda key: (-by_key[key][0].score, key))
        further = [key for key in others if by_key[key][0].score >= MIN_FURTHER_FORM or key in in_definition]
        result.append([mention for key in (best, *further) for mention in by_key[key]])
    return result


def _logit(probability: float) -> float:
    probability = min(max(probability, 0.01), 0.99)
    return math.log(probability / (1 - probability))


def evidence(group: Sequence[Mention]) -> list[float]:
    """What the calibration weighs to give a group its confidence. The best mention comes first."""
    best = group[0]
    return [
        1.0,
        _logit(best.score),
        _logit(sum(mention.score for mention in group) / len(group)),
        math.log(len(group)),
        float(len({mention.key for mention in group}) > 1),
        min(best.rivals, 1.0),
    ]
