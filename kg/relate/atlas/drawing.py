"""A new map: each theme is an island, each subtheme a part of it, and related islands lie side by side."""

import numpy as np
from scipy.spatial import KDTree

from kg.records import KnowledgeGraph, Positions
from kg.relate.atlas.embedding import embed
from kg.relate.atlas.islands import even_out, settle
from kg.relate.atlas.newcomers import clearance
from kg.relate.atlas.packing import pack

#: Links that leave a subtheme or a theme only turn it towards its neighbours; they must not tear it.
ACROSS_PARTS, ACROSS_ISLANDS = 0.5, 0.25
#: The sea between islands in papers' widths: at least this, or this share of the root of the paper count.
NARROWEST_SEA, SEA_SHARE = 2.2, 0.085
#: Screens are wider than high.
ASPECT = 1.3
#: Sea around the map, as a share of its side, which leaves room for papers that come later.
MARGIN = 0.04
#: A handful of papers stay together in the middle of a map this many papers wide.
SMALLEST_SIDE = 8.0


def draw_map(graph: KnowledgeGraph) -> Positions:
    """Places for the papers that have a theme, or for all as one island if none has."""
    ids, islands, parts = _memberships(graph)
    first, second, scores = _links(graph, ids)
    same_island, same_part = islands[first] == islands[second], parts[first] == parts[second]
    weights = scores * np.select([same_part, same_island], [1, ACROSS_PARTS], ACROSS_ISLANDS)
    rough = embed(_start(islands, parts, first, second), first, second, weights)

    members = [np.flatnonzero(islands == island) for island in range(islands.max() + 1)]
    points = np.zeros(len(ids), complex)
    for papers in members:
        groups = [papers[parts[papers] == part] for part in np.unique(parts[papers])]
        shapes = pack([even_out(rough[group]) for group in groups], _middles(rough, groups), gap=1.0)
        points[np.concatenate(groups)] = np.concatenate(shapes)
    points = settle(points, islands, parts, first[same_part], second[same_part])

    sea = max(NARROWEST_SEA, SEA_SHARE * len(ids) ** 0.5)
    shapes = pack([points[papers] for papers in members], _middles(rough, members), sea, ASPECT)
    points[np.concatenate(members)] = np.concatenate(shapes)
    places = _in_unit_square(points)
    # The rare paper that is still squeezed gives up its place, and is fitted in like a newcomer.
    squeezed = {max(pair) for pair in KDTree(places).query_pairs(clearance(len(graph.papers)))}
    return {id: places[i] for i, id in enumerate(ids) if i not in squeezed}


def _memberships(graph: KnowledgeGraph) -> tuple[list[str], np.ndarray, np.ndarray]:
    """The papers to draw, with the numbers of their islands and parts."""
    homes = {id: (theme.id, "") for theme in graph.themes.values() if not theme.parent for id in theme.papers}
    homes |= {
        id: (theme.parent, theme.id) for theme in graph.themes.values() if theme.parent for id in theme.papers
    }
    homes = homes or dict.fromkeys(graph.papers, ("", ""))
    ids = sorted(homes)
    islands = np.unique([homes[id][0] for id in ids], return_inverse=True)[1]
    parts = np.unique([" ".join(homes[id]) for id in ids], return_inverse=True)[1]
    return ids, islands, parts


def _links(graph: KnowledgeGraph, ids: list[str]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    number = {id: i for i, id in enumerate(ids)}
    links = [
        (i, number[near.paper], near.score)
        for id, i in number.items()
        for near in graph.related.get(id, ())
        if near.paper in number
    ]
    first, second, scores = np.array(links).reshape(-1, 3).T
    return first.astype(int), second.astype(int), scores


def _start(islands: np.ndarray, parts: np.ndarray, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Islands by the classical scaling of how strongly they are linked, with their papers strewn around."""
    count = islands.max() + 1
    ties = np.zeros((count, count))
    np.add.at(ties, (islands[first], islands[second]), 1)
    ties = ties + ties.T + 0.1
    np.fill_diagonal(ties, 0)
    strengths = np.sqrt(ties.sum(axis=1) + 0.1)
    axes = np.linalg.eigh(ties / strengths / strengths[:, None])[1] / strengths[:, None]
    centres = np.round(axes[:, -2] + 1j * axes[:, -3], 6) if count > 2 else np.arange(count) + 0j
    random = np.random.default_rng(0)
    part_noise, paper_noise = random.normal(size=(2, len(parts), 2)).view(complex)[..., 0]
    return 4 * centres[islands] / max(centres.std(), 1e-9) + 0.7 * part_noise[parts] + 0.3 * paper_noise


def _middles(points: np.ndarray, groups: list[np.ndarray]) -> np.ndarray:
    return np.array([points[group].mean() for group in groups])


def _in_unit_square(points: np.ndarray) -> list[tuple[float, float]]:
    low, high = complex(points.real.min(), points.imag.min()), complex(points.real.max(), points.imag.max())
    side = max((high - low).real, (high - low).imag, SMALLEST_SIDE) / (1 - 2 * MARGIN)
    scaled = np.round((points - (low + high) / 2) / side + (0.5 + 0.5j), 5)
    return [(point.real, point.imag) for point in scaled.tolist()]
