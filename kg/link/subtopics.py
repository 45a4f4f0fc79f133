"""What lies below an entity of a finished graph: its subtopics, and the papers on them."""

from collections import defaultdict
from collections.abc import Iterable

from kg.records import KnowledgeGraph


def subtopics_of(graph: KnowledgeGraph, entities: Iterable[str]) -> dict[str, str | None]:
    """These entities and all below them, each with the parent through which it is soonest reached."""
    children = defaultdict(list)
    for child in graph.entities.values():
        for parent in child.broader:
            children[parent].append(child.id)
    parents: dict[str, str | None] = dict.fromkeys(entities)
    queue = list(parents)
    for parent in queue:
        queue += (new := [child for child in children[parent] if child not in parents])
        parents |= dict.fromkeys(new, parent)
    return parents


def papers_about(graph: KnowledgeGraph, entities: Iterable[str]) -> set[str]:
    """The ids of the papers that do more than mention one of these entities or any of their subtopics."""
    wanted = subtopics_of(graph, entities)
    return {edge.paper for edge in graph.edges if edge.entity in wanted and edge.role != "mentions"}
