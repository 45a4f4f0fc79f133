"""Why two papers are related, in terms of the entities that they share."""

import math
from collections import Counter
from collections.abc import Collection, Mapping
from itertools import chain

from kg.records import Entity
from kg.relate.topics import Topics

#: More than this does not fit on a line, and the rest say little.
MOST_REASONS = 4


class Reasons:
    """Picks what is worth telling from all that two papers share."""

    def __init__(self, entities: Mapping[str, Entity], papers: Collection[Topics]) -> None:
        self._entities = entities
        counts = Counter(chain.from_iterable(papers))
        self._rarity = {
            id: math.log((len(papers) + 1) / count)
            for id, count in counts.items()
            if not entities[id].generic
        }

    def between(self, one: Topics, other: Topics) -> tuple[str, ...]:
        """Entity ids, the rarest and most central first. Never a generic one, nor one above another of them."""
        shared = one.keys() & other.keys()
        implied = {above for id in shared for above in self._entities[id].broader}
        ranked = sorted(
            [(-one[id] * other[id] * self._rarity[id], id) for id in shared - implied if id in self._rarity]
        )
        return tuple([id for _, id in ranked[:MOST_REASONS]])
