"""Which entities set a group of papers apart from the groups beside it and from the whole graph."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

from msgspec import Struct

from kg.records import Entity, EntityType, KnowledgeGraph
from kg.relate.topics import Topics

#: People name a field by its task or its technique, seldom by a dataset or a metric.
TYPE_WEIGHTS: dict[EntityType, float] = {
    "task": 1,
    "technique": 1,
    "concept": 0.8,
    "dataset": 0.4,
    "metric": 0.3,
}
#: From this topic weight up, a paper counts in full for an entity; a passing mention counts in part.
FULL_WEIGHT = 0.6
#: How much it matters that an entity is rare elsewhere, against how much of the group it covers.
EXCLUSIVENESS = 0.6
#: What an umbrella term counts for if no paper names it, and only its subtopics bring it in.
UNSPOKEN_FACTOR = 0.6
#: An entity gives way to a subtopic that holds this share of its papers, since that says more.
NEARLY_ALL = 0.85
#: One model or method, such as PaLM, seldom names a whole theme.
ONE_SYSTEM_FACTOR = 0.5
#: Further down the list, entities hold too few papers to matter to a name.
CANDIDATES = 30


class Mark(Struct, frozen=True):
    """An entity, how well it marks a group, and the group's papers that have it."""

    entity: str
    score: float
    papers: Collection[int]


class Distinction:
    """Papers are given by their places in `topics`."""

    def __init__(self, graph: KnowledgeGraph, topics: Sequence[Topics]) -> None:
        self._entities = graph.entities
        overall: dict[str, float] = defaultdict(float)
        self._topics = [{id: min(weight / FULL_WEIGHT, 1) for id, weight in own.items()} for own in topics]
        for own in self._topics:
            for id, weight in own.items():
                overall[id] += weight
        self._overall = overall
        self._named = Counter(edge.entity for edge in graph.edges)

    def marks(self, groups: Sequence[Collection[int]]) -> list[list[Mark]]:
        """For each group the specific entities that several of its papers have, best first."""
        held = [self._papers_with(group) for group in groups]
        together: dict[str, float] = defaultdict(float)
        for own in held:
            for id, papers in own.items():
                together[id] += sum(papers.values())
        total = sum(map(len, groups))
        return [
            self._ranked(own, len(group), together, total) for own, group in zip(held, groups, strict=True)
        ]

    def _papers_with(self, group: Collection[int]) -> dict[str, dict[int, float]]:
        papers: dict[str, dict[int, float]] = defaultdict(dict)
        for paper in group:
            for id, weight in self._topics[paper].items():
                papers[id][paper] = weight
        fewest = max(2, int(math.log2(len(group))) - 1)  # 2 of 8, 3 of 16, 5 of 64: fewer can meet by chance
        return {
            id: own for id, own in papers.items() if len(own) >= fewest and not self._entities[id].generic
        }

    def _ranked(
        self, held: dict[str, dict[int, float]], size: int, together: dict[str, float], total: int
    ) -> list[Mark]:
        sums = {id: sum(papers.values()) for id, papers in held.items()}
        outdone = {
            above
            for id, inside in sums.items()
            for above in self._entities[id].broader
            if above in sums and inside >= NEARLY_ALL * sums[above] and not _is_one_system(self._entities[id])
        }
        marks = []
        for id in held.keys() - outdone:
            lead = sums[id] / size - (together[id] - sums[id]) / max(total - size, 1)
            if lead > 0:
                score = lead * (sums[id] / self._overall[id]) ** EXCLUSIVENESS * self._fitness(id)
                marks.append(Mark(id, score, held[id].keys()))
        return sorted(marks, key=lambda mark: (-mark.score, mark.entity))[:CANDIDATES]

    def _fitness(self, id: str) -> float:
        """How well an entity does as the name of a theme, whichever papers have it."""
        entity, spoken = self._entities[id], min(self._named[id] / self._overall[id], 1) ** 0.5
        factor = ONE_SYSTEM_FACTOR if _is_one_system(entity) else 1
        return TYPE_WEIGHTS[entity.type] * factor * (UNSPOKEN_FACTOR + (1 - UNSPOKEN_FACTOR) * spoken)


def _is_one_system(entity: Entity) -> bool:
    return " " not in entity.label and not entity.label[1:].islower()
