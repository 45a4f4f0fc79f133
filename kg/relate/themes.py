"""Themes: communities of related papers, named by their most distinctive entities."""

from collections import Counter

import networkx as nx

from kg.names import name_words
from kg.records import KnowledgeGraph, Theme
from kg.relate.topics import topics_by_paper


def find_themes(graph: KnowledgeGraph) -> dict[str, Theme]:
    ids = sorted(graph.papers)
    number = {id: i for i, id in enumerate(ids)}
    links = nx.Graph()
    links.add_weighted_edges_from(
        (number[id], number[n.paper], n.score) for id in ids for n in graph.related[id][:5]
    )
    topics = topics_by_paper(graph)
    overall = Counter(e for own in topics.values() for e in own)
    themes = {}
    for members in nx.community.louvain_communities(links, seed=0) if links else ():
        papers = tuple(ids[i] for i in sorted(members))
        inside = Counter(e for id in papers for e in topics[id] if not graph.entities[e].generic)
        best = sorted(inside, key=lambda e: (-(inside[e] ** 2) / overall[e], e))[:5]
        if best:
            label = " · ".join(graph.entities[e].label for e in best[:2])
            id = "-".join(name_words(label))
            themes[id] = Theme(id=id, label=label, papers=papers, entities=tuple(best))
    return dict(sorted(themes.items()))
