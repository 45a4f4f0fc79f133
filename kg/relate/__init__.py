"""Which papers belong together and why: related papers, themes, the map and possible reviewers."""

from collections.abc import Mapping

from msgspec.structs import replace

from kg.records import KnowledgeGraph, Positions
from kg.relate.atlas import clearance, place_papers
from kg.relate.reviewers import REVIEWER_POOL, Reviewer, suggest_reviewers
from kg.relate.similarity import Similarity

__all__ = [
    "RELATED_PER_PAPER",
    "REVIEWER_POOL",
    "Reviewer",
    "Similarity",
    "clearance",
    "lay_out",
    "relate",
    "suggest_reviewers",
]

#: How many neighbours a graph stores for each paper: a panel's worth, and enough to hold a theme together.
RELATED_PER_PAPER = 10


def relate(graph: KnowledgeGraph, vectors: Mapping[str, bytes]) -> KnowledgeGraph:
    """The graph with its related papers and its themes."""
    from kg.relate.themes import find_themes

    similarity = Similarity(graph, vectors)
    graph = replace(graph, related=similarity.to_every_paper(RELATED_PER_PAPER))
    return replace(graph, themes=find_themes(graph, similarity))


def lay_out(
    graph: KnowledgeGraph, vectors: Mapping[str, bytes], previous: Positions | None = None
) -> Positions:
    """A place on the map for each paper of a related graph. Papers in `previous` stay where they were."""
    return place_papers(graph, previous or {})
