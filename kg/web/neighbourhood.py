"""Which papers and entities a stand-alone network shows around the ones it was asked for."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec import Struct

from kg.errors import NotFoundError
from kg.link import subtopics_of
from kg.records import ROLES, Edge, KnowledgeGraph

#: Beyond about this many papers, and as many entities again, the labels are too small to read.
MOST_PAPERS = 40
RELATED_PER_PAPER = 5
SHARED_ENTITIES = 12


class Neighbourhood(Struct, frozen=True):
    """Ids in the order in which they were chosen, and the edges between them."""

    papers: list[str]
    entities: list[str]
    edges: list[Edge]
    #: (narrower, broader) among the entities.
    kinds: list[tuple[str, str]]
    #: (asked-for paper, its related paper).
    related: list[tuple[str, str]]
    #: Papers on the asked-for entities for which there was no room.
    left_out: int


def _paths_to(graph: KnowledgeGraph, entity: str) -> dict[str, list[str]]:
    """Each paper on the entity, most telling first, with the subtopics that lead from it to the entity."""
    parents = subtopics_of(graph, [entity])
    edges = [edge for edge in graph.edges if edge.entity in parents]
    edges.sort(key=lambda edge: (edge.role == "mentions", edge.entity != entity, ROLES.index(edge.role)))
    paths: dict[str, list[str]] = {}
    for edge in edges:
        path = [edge.entity]
        while parent := parents[path[-1]]:
            path.append(parent)
        paths.setdefault(edge.paper, path)
    return paths


def _shared_entities(graph: KnowledgeGraph, edges: Iterable[Edge]) -> list[str]:
    counts = Counter(e.entity for e in edges if e.role != "mentions" and not graph.entities[e.entity].generic)
    return [id for id, count in counts.most_common(SHARED_ENTITIES) if count > 1]


def neighbourhood(graph: KnowledgeGraph, ids: Sequence[str]) -> Neighbourhood:
    """Around the papers and entities with these ids. Papers that join several of them come first."""
    if unknown := [id for id in ids if id not in graph.papers and id not in graph.entities]:
        raise NotFoundError(f"No paper or entity has the id {unknown[0]!r}. Look for it with `kg search`.")
    asked_papers = [id for id in ids if id in graph.papers]
    asked_entities = [id for id in ids if id in graph.entities]

    paths = [_paths_to(graph, id) for id in asked_entities]
    # Taking turns, so that a big topic does not crowd out a small one.
    in_turn = sorted((place, paper) for of_entity in paths for place, paper in enumerate(of_entity))
    on_topic = [paper for paper, _ in Counter(paper for _, paper in in_turn).most_common()]
    near = [(id, other) for id in asked_papers for other in graph.related.get(id, ())[:RELATED_PER_PAPER]]
    candidates = list(dict.fromkeys([*asked_papers, *(other.paper for _, other in near), *on_topic]))
    papers = dict.fromkeys(candidates[: max(MOST_PAPERS, len(asked_papers))])

    edges = [edge for edge in graph.edges if edge.paper in papers]
    entities = dict.fromkeys(
        [
            *asked_entities,
            *(id for of_entity in paths for paper in papers for id in of_entity.get(paper, ())),
            *(parent for id in asked_entities for parent in graph.entities[id].broader),
            *(edge.entity for edge in edges if edge.paper in asked_papers),
            *_shared_entities(graph, edges),
        ]
    )
    return Neighbourhood(
        papers=list(papers),
        entities=list(entities),
        edges=[edge for edge in edges if edge.entity in entities],
        kinds=[
            (id, parent) for id in entities for parent in graph.entities[id].broader if parent in entities
        ],
        related=[(id, other.paper) for id, other in near if other.paper in papers],
        left_out=len(candidates) - len(papers),
    )
