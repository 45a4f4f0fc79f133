"""Why two papers are related, in terms of the entities that they share."""

from collections.abc import Mapping

from kg.records import Entity
from kg.relate.topics import Topics

#: More than this does not fit on a line, and the rest say little.
MAX_REASONS = 4


def shared_entities(
    one: Topics, other: Topics, entities: Mapping[str, Entity], rarity: Mapping[str, float]
) -> tuple[str, ...]:
    """The ids of what two papers share, most telling first; none if all of it is generic."""
    shared = [id for id in one.keys() & other.keys() if not entities[id].generic]
    implied = {above for id in shared for above in entities[id].broader}
    ranked = sorted((-one[id] * other[id] * rarity[id] ** 2, id) for id in shared if id not in implied)
    return tuple(id for _, id in ranked[:MAX_REASONS])
