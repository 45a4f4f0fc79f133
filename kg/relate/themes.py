"""Themes: named communities of related papers, with subthemes in a big graph."""

from collections.abc import Container
from itertools import chain, count

import networkx as nx

from kg.records import KnowledgeGraph, Theme
from kg.relate.communities import SMALLEST_THEME, TWO_LEVELS_FROM, Group, find_communities, paper_links
from kg.relate.distinction import Distinction
from kg.relate.similarity import Similarity
from kg.relate.theme_names import Name, name_groups

#: A paper with less of its links' weight in its community, and none of its entities, only fell there.
LEAST_TIE = 0.4
#: A group with a smaller share of all papers is not worth a place in the legend.
LEAST_SHARE = 0.002


def find_themes(graph: KnowledgeGraph, similarity: Similarity) -> dict[str, Theme]:
    """The themes of a graph that has its related papers."""
    ids, own_topics = list(similarity.topics), list(similarity.topics.values())
    links, distinction = paper_links(graph), Distinction(graph, own_topics)
    themes: dict[str, Theme] = {}

    def add(name: Name, papers: Group, parent: str | None = None) -> str:
        id = _free_id(name.entities[0], parent, themes)
        members = tuple(ids[paper] for paper in sorted(papers))
        themes[id] = Theme(id=id, label=name.label, papers=members, entities=name.entities, parent=parent)
        return id

    fewest = max(SMALLEST_THEME, LEAST_SHARE * len(ids))
    communities = [parts for parts in find_communities(links, similarity) if _size(parts) >= fewest]
    marks = distinction.marks([list(chain(*parts)) for parts in communities])
    names = name_groups(marks, graph.entities)
    # A community whose every mark names another one is a splinter of that one.
    homes = {name.entities[0]: parts for name, parts in zip(names, communities, strict=True) if name}
    for name, own, parts in zip(names, marks, communities, strict=True):
        if name is None and own and own[0].entity in homes:
            homes[own[0].entity] += parts
    for parts, name, own in zip(communities, names, marks, strict=True):
        group, typical = set(chain(*parts)), {mark.entity for mark in own}
        if name is None:
            continue
        kept = {p for p in group if own_topics[p].keys() & typical or _tie(links, p, group) >= LEAST_TIE}
        if len(kept) < SMALLEST_THEME:
            continue
        parent = add(name, list(kept))
        parts = [part for whole in parts if len(part := [p for p in whole if p in kept]) >= SMALLEST_THEME]
        if len(parts) > 1 and len(ids) >= TWO_LEVELS_FROM:
            part_names = name_groups(distinction.marks(parts), graph.entities, name.label)
            for part, part_name in zip(parts, part_names, strict=True):
                if part_name:
                    add(part_name, part, parent)
    return dict(sorted(themes.items()))


def _tie(links: nx.Graph, paper: int, community: Container[int]) -> float:
    weights = [(other in community, link["weight"]) for other, link in links[paper].items()]
    return sum(weight for inside, weight in weights if inside) / sum(weight for _, weight in weights)


def _size(parts: list[Group]) -> int:
    return sum(map(len, parts))


def _free_id(entity: str, parent: str | None, taken: Container[str]) -> str:
    """From the name's first entity alone, so that it outlasts a change in the rest of the name."""
    name = entity.partition("/")[0]
    id = f"{parent}/{name}" if parent else name
    return next(free for free in chain([id], (f"{id}-{n}" for n in count(2))) if free not in taken)
