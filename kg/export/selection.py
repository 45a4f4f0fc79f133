"""Choosing the papers for a table or a bibliography."""

from collections import defaultdict
from collections.abc import Iterable

from kg.records import KnowledgeGraph


def papers_about(graph: KnowledgeGraph, entities: Iterable[str]) -> list[str]:
    """The ids of the papers that do more than mention one of these entities or any of their subtopics."""
    narrower = defaultdict(list)
    for entity in graph.entities.values():
        for above in entity.broader:
            narrower[above].append(entity.id)
    wanted: set[str] = set()
    level = set(entities)
    while level:
        wanted |= level
        level = {below for id in level for below in narrower[id]} - wanted
    return sorted({edge.paper for edge in graph.edges if edge.entity in wanted and edge.role != "mentions"})
