"""Why two papers are related, in terms of the entities that they share."""

import math
from collections import Counter
from collections.abc import Collection, Mapping
from itertools import chain

from kg.records import Entity
from kg.relate.topics import Topics

#: More than this does not fit on a line, and the rest say little.
MOST_REASONS = 4
#: A reason under this share of the best one is padding, such as a field two steps above both papers.
FAINTEST = 0.12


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
        """Entity ids, the rarest and most central first, and never a generic one.

        One above another of them stays only if it matters more to the two papers than its subtopic does.
        """
        shared = {id: one[id] * other[id] for id in one.keys() & other.keys() if id in self._rarity}
        if len(shared) < 2:
            return tuple(shared)
        implied = {
            above
            for id, weight in shared.items()
            for above in self._entities[id].broader
            if shared.get(above, 0) <= weight
        }
        ranked = sorted([(-shared[id] * self._rarity[id], id) for id in shared if id not in implied])
        return tuple([id for strength, id in ranked[:MOST_REASONS] if strength <= FAINTEST * ranked[0][0]])
