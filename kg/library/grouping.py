"""Which records are one paper. The answer never depends on their order."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache
from itertools import combinations, product

from kg.library.likeness import Traits, abstract_is_not_enough, are_versions, contradict, identifiers_differ
from kg.records import Record

#: A title or abstract that more papers than this seem to have is boilerplate, and joins none of them.
#: The limit also keeps the pairwise comparisons cheap.
MOST_CANDIDATES = 50

Group = list[Traits]
Keys = Callable[[Traits], Iterable[Hashable]]
Objection = Callable[[Traits, Traits], bool]


def group_records(records: Iterable[Record]) -> list[list[Record]]:
    """The records of each paper, joined by the strongest evidence first."""
    groups = [[Traits(record)] for record in records]
    groups = [_united(groups, part) for part in _connected(len(groups), _sharing(groups, _certain_keys))]
    groups = _join(groups, _id_keys, _reuse_an_id)
    groups = _join(groups, _whole_text_keys, identifiers_differ)
    groups = _join(groups, _title_keys, contradict)
    groups = _join(groups, _abstract_keys, abstract_is_not_enough)
    return [[traits.record for traits in group] for group in groups]


def _certain_keys(traits: Traits) -> Iterable[Hashable]:
    """An identifier in common, or agreement in everything that could speak against a merge."""
    yield from traits.identifiers.items()
    if not traits.identifiers and traits.title and traits.has_telling_title:
        yield traits.title, traits.abstract, traits.record.year, traits.record.authors


def _id_keys(traits: Traits) -> Iterable[Hashable]:
    if traits.record.id:
        yield from ((traits.record.id, text) for text in (traits.title, traits.abstract) if text)


def _reuse_an_id(one: Traits, other: Traits) -> bool:
    if one.record.id != other.record.id:
        return identifiers_differ(one, other)
    return not are_versions(one, other)


def _whole_text_keys(traits: Traits) -> Iterable[Hashable]:
    return [(traits.title, traits.abstract)] if traits.title and traits.abstract else []


def _title_keys(traits: Traits) -> Iterable[Hashable]:
    return [traits.title] if traits.title and traits.has_telling_title else []


def _abstract_keys(traits: Traits) -> Iterable[Hashable]:
    return [traits.abstract] if traits.abstract else []


def _join(groups: list[Group], keys: Keys, objection: Objection) -> list[Group]:
    """Join groups that share a key and have nothing against each other.

    A group that would fit two others, which do not fit each other, joins neither: a bare title must
    not tie together two papers with different DOIs.
    """

    @cache
    def conflict(one: int, other: int) -> bool:
        return any(objection(a, b) for a, b in product(groups[one], groups[other]))

    def has_conflict(members: Iterable[int]) -> bool:
        return any(conflict(*pair) for pair in combinations(sorted(members), 2))

    candidates = (members for members in _sharing(groups, keys) if len(members) <= MOST_CANDIDATES)
    pairs = {pair for members in candidates for pair in combinations(members, 2) if not conflict(*pair)}
    if not pairs:
        return groups
    fitting = defaultdict(list)
    for one, other in pairs:
        fitting[one].append(other)
        fitting[other].append(one)
    torn = {group for group, others in fitting.items() if has_conflict(others)}
    joined = []
    for part in _connected(len(groups), [pair for pair in pairs if torn.isdisjoint(pair)]):
        joined += [groups[member] for member in part] if has_conflict(part) else [_united(groups, part)]
    return joined


def _sharing(groups: list[Group], keys: Keys) -> list[list[int]]:
    """For each key that several groups have, their places in the list."""
    holders = defaultdict(list)
    for place, group in enumerate(groups):
        for key in {key for traits in group for key in keys(traits)}:
            holders[key].append(place)
    return [places for places in holders.values() if len(places) > 1]


def _connected(count: int, ties: Iterable[Sequence[int]]) -> list[list[int]]:
    """The numbers below `count`, in the parts that the ties hold together."""
    part_of = [[number] for number in range(count)]
    for first, *rest in ties:
        for other in rest:
            small, large = sorted((part_of[first], part_of[other]), key=len)
            if small is not large:
                large += small
                for member in small:
                    part_of[member] = large
    return [part for number, part in enumerate(part_of) if part[0] == number]


def _united(groups: list[Group], places: list[int]) -> Group:
    return [traits for place in places for traits in groups[place]]
