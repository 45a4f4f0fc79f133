"""The map: each theme is an island."""

import math

from kg.records import KnowledgeGraph, Positions


def draw_map(graph: KnowledgeGraph) -> Positions:
    groups = [theme.papers for theme in graph.themes.values() if theme.parent is None]
    groups.append(tuple(sorted(set(graph.papers).difference(*groups))))
    side, largest = math.ceil(math.sqrt(len(groups))), max(map(len, groups))
    return {
        id: (
            (g % side + 0.5 + 0.45 * math.sqrt(i / largest) * math.cos(2.4 * i)) / side,
            (g // side + 0.5 + 0.45 * math.sqrt(i / largest) * math.sin(2.4 * i)) / side,
        )
        for g, group in enumerate(groups)
        for i, id in enumerate(group)
    }
