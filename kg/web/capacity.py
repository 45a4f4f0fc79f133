"""How much of a graph one page holds. Above a stated size it leaves things out on purpose, and says so."""

from zlib import crc32

from msgspec import Struct

from kg.records import Edge, Entity, KnowledgeGraph, Paper, Settings

#: With their abstracts, this many papers make a page of about 35 MB that a laptop's browser still opens
#: in a few seconds.
MOST_PAPERS_WITH_TEXT = 30_000
#: Without abstracts, this many make a page of the same order.
MOST_PAPERS = 60_000


class Contents(Struct, frozen=True):
    """What goes into the page. Its rows refer to papers and entities by their place here."""

    papers: list[Paper]
    entities: list[Entity]
    paper_places: dict[str, int]
    entity_places: dict[str, int]
    #: Each paper's edges, in the order of `papers`.
    edges: list[list[Edge]]
    abstracts: bool
    #: What was left out for its size, in words for the reader; empty if nothing was.
    notice: str


def _notice(count: int, settings: Settings) -> str:
    if count > MOST_PAPERS:
        return (
            f"This graph has {count:,} papers, so the page shows an even sample of {MOST_PAPERS:,}, without "
            "abstracts. Its counts are of the sample; kg query, kg search and kg show cover every paper."
        )
    if count > MOST_PAPERS_WITH_TEXT and settings.abstracts:
        return (
            f"Above {MOST_PAPERS_WITH_TEXT:,} papers the page leaves out abstracts and their sentences, "
            "so its search does not cover them. kg search and kg show do."
        )
    return ""


def _reachable(graph: KnowledgeGraph, edges: list[list[Edge]]) -> list[Entity]:
    """The entities that these edges name, and all above them."""
    found: set[str] = set()
    level = {edge.entity for of_paper in edges for edge in of_paper}
    while level:
        found |= level
        level = {parent for id in level for parent in graph.entities[id].broader} - found
    return [entity for id, entity in graph.entities.items() if id in found]


def choose_contents(graph: KnowledgeGraph, settings: Settings) -> Contents:
    """All of the graph that fits. A sample goes by a hash of the id, so it is the same on every build."""
    count = len(graph.papers)
    sample = set(sorted(graph.papers, key=lambda id: (crc32(id.encode()), id))[:MOST_PAPERS])
    papers = [paper for id, paper in graph.papers.items() if id in sample]
    paper_places = {paper.id: place for place, paper in enumerate(papers)}
    edges: list[list[Edge]] = [[] for _ in papers]
    for edge in graph.edges:
        if edge.paper in paper_places:
            edges[paper_places[edge.paper]].append(edge)
    entities = _reachable(graph, edges) if count > MOST_PAPERS else list(graph.entities.values())
    return Contents(
        papers=papers,
        entities=entities,
        paper_places=paper_places,
        entity_places={entity.id: place for place, entity in enumerate(entities)},
        edges=edges,
        abstracts=settings.abstracts and count <= MOST_PAPERS_WITH_TEXT,
        notice=_notice(count, settings),
    )
