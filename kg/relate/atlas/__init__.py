"""The map of all papers. Points are complex numbers here, so that a position is one number."""

from kg.records import KnowledgeGraph, Positions
from kg.relate.atlas.newcomers import clearance, place_newcomers

__all__ = ["clearance", "place_papers"]


def place_papers(graph: KnowledgeGraph, previous: Positions) -> Positions:
    """Draw a new map if none of the papers has a place yet; otherwise fit the others into the old one."""
    kept = {id: previous[id] for id in sorted(graph.papers) if id in previous}
    if not kept and graph.papers:
        from kg.relate.atlas.drawing import draw_map

        kept = draw_map(graph)
    return place_newcomers(graph, kept)
