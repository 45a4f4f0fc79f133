"""What a paper is about: its entities weighted by role, and the broader entities above them."""

from collections.abc import Iterable, Mapping

from kg.records import Edge, Entity, KnowledgeGraph, Role

#: A paper is about what it proposes or studies more than about its tools, its baselines or its asides.
ROLE_WEIGHTS: dict[Role, float] = {
    "proposes": 1.0,
    "studies": 1.0,
    "uses": 0.7,
    "compares": 0.5,
    "mentions": 0.4,
}
#: Being in the title says more than any role does.
TITLE_FACTOR = 1.5
#: The share of an entity's weight that reaches the entity above it, at each step.
BROADER_FACTOR = 0.7
#: Three steps up, an entity is a whole field and says little about one paper.
BROADER_STEPS = 2

#: Entity id to weight.
Topics = dict[str, float]


def weigh_topics(edges: Iterable[Edge], entities: Mapping[str, Entity], title_end: int) -> Topics:
    """The topics of one paper or draft. Entities that the graph lacks are left out."""
    topics: Topics = {}
    for edge in edges:
        if edge.entity not in entities:
            continue
        in_title = any(start < title_end for start, _ in edge.mentions)
        weight = ROLE_WEIGHTS[edge.role] * (TITLE_FACTOR if in_title else 1)
        level = [edge.entity]
        for _ in range(BROADER_STEPS + 1):
            for id in level:
                topics[id] = max(weight, topics.get(id, 0))
            level = [above for id in level for above in entities[id].broader]
            weight *= BROADER_FACTOR
    return topics


def topics_by_paper(graph: KnowledgeGraph) -> dict[str, Topics]:
    """Every paper's topics, in the order of the papers' ids."""
    edges: dict[str, list[Edge]] = {id: [] for id in sorted(graph.papers)}
    for edge in graph.edges:
        edges[edge.paper].append(edge)
    return {
        id: weigh_topics(own, graph.entities, graph.papers[id].abstract_start) for id, own in edges.items()
    }
