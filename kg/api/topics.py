"""The papers on a topic, in the order in which to read them."""

from collections import Counter
from collections.abc import Sequence

from kg.link import papers_about, subtopics_of
from kg.records import KnowledgeGraph


def papers_on_all(graph: KnowledgeGraph, topics: Sequence[Sequence[str]]) -> list[str]:
    """The ids of the papers on every topic, each of which is some entities with their subtopics.

    First come those whose titles name most of the topics, and among equals those that name them most often.
    """
    ids = set(graph.papers).intersection(*(papers_about(graph, topic) for topic in topics))
    titled: Counter[str] = Counter()
    mentions: Counter[str] = Counter()
    for topic in topics:
        wanted = subtopics_of(graph, topic)
        edges = (edge for edge in graph.edges if edge.paper in ids and edge.entity in wanted)
        places = {(edge.paper, start) for edge in edges for start, _ in edge.mentions}
        titled.update({id for id, start in places if start < graph.papers[id].abstract_start})
        mentions.update(id for id, _ in places)
    return sorted(ids, key=lambda id: (-titled[id], -mentions[id], id))
