"""What the network should say about one text, whether labels or teachers say it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kg.records import ENTITY_TYPES, ROLES

#: Hyphens count as words. With 12, 99.6% of labelled entities are found in their text.
MAX_SPAN_WORDS = 12
#: Less likely spans count as no entity.
MIN_PROBABILITY = 0.01


class Target(NamedTuple):
    #: First word and number of words.
    spans: NDArray[np.int16]
    mention: NDArray[np.float16]
    type: NDArray[np.float16]
    role: NDArray[np.float16]
    #: For each pair of spans, the probability that they name one thing.
    same: NDArray[np.float16]


def blend(targets: Sequence[Target]) -> Target:
    """The mean of several opinions. Each has a say on a span's labels as far as it believes in the span."""
    spans = np.unique(np.concatenate([target.spans for target in targets]), axis=0)
    number = {tuple(span): i for i, span in enumerate(spans.tolist())}
    count = len(spans)
    belief, same, pair_belief = np.zeros(count), np.zeros((count, count)), np.full((count, count), 1e-9)
    kind, role = np.zeros((count, len(ENTITY_TYPES))), np.zeros((count, len(ROLES)))
    for target in targets:
        at = np.array([number[tuple(span)] for span in target.spans.tolist()], dtype=int)
        weight = target.mention.astype(float)
        belief[at] += weight
        kind[at] += weight[:, None] * target.type
        role[at] += weight[:, None] * target.role
        pair_belief[np.ix_(at, at)] += np.outer(weight, weight)
        same[np.ix_(at, at)] += np.outer(weight, weight) * target.same
    keep = np.flatnonzero(belief / len(targets) >= MIN_PROBABILITY)
    parts = (
        belief[keep] / len(targets),
        kind[keep] / belief[keep, None],
        role[keep] / belief[keep, None],
        (same / pair_belief)[np.ix_(keep, keep)],
    )
    return Target(spans[keep], *(part.astype(np.float16) for part in parts))
