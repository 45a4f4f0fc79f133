"""Naming groups of papers briefly, by the few entities that cover each, without saying anything twice."""

import re
from collections.abc import Mapping, Sequence

from msgspec import Struct

from kg.names import name_words
from kg.records import Entity
from kg.relate.distinction import Mark
from kg.relate.wording import STEM_LETTERS

#: What a paper that the name already covers still counts for, when choosing the name's next entity.
COVERED_WEIGHT = 0.15
#: A second entity joins a name if it gains this share of the first one's score; a third needs twice that.
WORTH_ADDING = 0.4
#: What fits over an island on the map.
LONGEST_NAME, MOST_PARTS = 52, 3
#: How many entities a theme lists.
LISTED = 8
#: Two names that share only these words are no repeat.
_PLAIN_WORDS = frozenset(name_words("learning model network neural deep of and in for to data method based"))


class Name(Struct, frozen=True):
    """A label, and the ids of the group's most distinctive entities, starting with those in the label."""

    label: str
    entities: tuple[str, ...]


def name_groups(
    groups: Sequence[Sequence[Mark]], entities: Mapping[str, Entity], parent: str = ""
) -> list[Name | None]:
    """A name for each group, or None if it has no mark. No label repeats another or the `parent` label."""
    names: list[Name | None] = [None] * len(groups)
    taken = {parent.casefold()}
    # The group with the clearest mark chooses first.
    for i in sorted(range(len(groups)), key=lambda i: -groups[i][0].score if groups[i] else 0):
        free = [mark for mark in groups[i] if entities[mark.entity].label.casefold() not in taken]
        if free:
            parts = _choose(free, entities)
            taken.update(part.label.casefold() for part in parts)
            listed = dict.fromkeys([*(part.id for part in parts), *(mark.entity for mark in groups[i])])
            names[i] = Name(_label(parts), tuple(listed)[:LISTED])
    return names


def _choose(marks: Sequence[Mark], entities: Mapping[str, Entity]) -> list[Entity]:
    """The best entity, then those that speak for the papers that it leaves out."""
    parts, covered = [entities[marks[0].entity]], set(marks[0].papers)

    def gain(mark: Mark) -> float:
        repeated = len(covered.intersection(mark.papers)) / len(mark.papers)
        return mark.score * (1 - repeated * (1 - COVERED_WEIGHT))

    while len(parts) < MOST_PARTS:
        worthy = [mark for mark in marks if gain(mark) >= WORTH_ADDING * len(parts) * marks[0].score]
        fitting = [mark for mark in worthy if _fits(entities[mark.entity], parts, entities)]
        if not fitting:
            break
        best = max(fitting, key=gain)
        parts.append(entities[best.entity])
        covered.update(best.papers)
    return parts


def _fits(entity: Entity, parts: Sequence[Entity], entities: Mapping[str, Entity]) -> bool:
    return len(_label([*parts, entity])) <= LONGEST_NAME and not any(
        _stems(entity) & _stems(part)
        or _is_within(entity, part, entities)
        or _is_within(part, entity, entities)
        for part in parts
    )


def _stems(entity: Entity) -> set[str]:
    return {word[:STEM_LETTERS] for word in name_words(entity.label) if word not in _PLAIN_WORDS}


def _is_within(entity: Entity, field: Entity, entities: Mapping[str, Entity]) -> bool:
    return entity is field or any(_is_within(entities[above], field, entities) for above in entity.broader)


def _label(parts: Sequence[Entity]) -> str:
    *first, last = (part.label for part in parts)
    label = f"{', '.join(first)} & {last}" if first else last
    # A name such as iGPT, k-means or β-VAE keeps its small letter.
    return re.sub(r"^[a-z](?=[a-z]+\b)", lambda letter: letter[0].upper(), label)
