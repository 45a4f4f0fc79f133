"""Fitting papers into a map without moving any that are on it."""

import math

import numpy as np

from kg.records import KnowledgeGraph, Positions

#: Cells to one clearance: enough to find the holes between the papers of an island.
CELLS = 3
#: A paper keeps this many clearances away from other themes' papers, so one without a theme lies offshore.
SHORE = 2.7
OPEN_SEA, NO_THEME = -1, -2


def clearance(papers: int) -> float:
    """No two papers of a map are closer than this, so it is the widest dot that never overlaps."""
    # A new map's papers are about 0.45 / sqrt(n) apart, so this just lets a newcomer into a hole.
    return min(0.25 / math.sqrt(max(papers, 1)), 0.08)


def place_newcomers(graph: KnowledgeGraph, kept: Positions) -> Positions:
    """`kept`, and each other paper in the free place nearest to its neighbours."""
    waiting = sorted(graph.papers.keys() - kept.keys())
    if not waiting:
        return kept
    islands = (theme for theme in graph.themes.values() if not theme.parent)
    themes = dict.fromkeys(graph.papers, NO_THEME)
    themes |= {id: number for number, theme in enumerate(islands) for id in theme.papers}
    placed = {id: complex(*at) for id, at in kept.items()}
    chart = Chart(clearance(len(graph.papers)))
    chart.mark(np.array(list(placed.values()), complex), np.array([themes[id] for id in placed], int))
    while waiting:
        ready = [id for id in waiting if any(near.paper in placed for near in graph.related.get(id, ()))]
        for id in ready or waiting:
            near = [neighbour for neighbour in graph.related.get(id, ()) if neighbour.paper in placed]
            near = [neighbour for neighbour in near if themes[neighbour.paper] == themes[id]] or near
            wish = _amid([placed[n.paper] for n in near], [n.score for n in near]) if near else 0.5 + 0.5j
            placed[id] = chart.free_place(wish, themes[id])
            chart.mark(np.array([placed[id]]), np.array([themes[id]]))
        waiting = [id for id in waiting if id not in placed]
    return {id: kept.get(id) or (round(at.real, 6), round(at.imag, 6)) for id, at in sorted(placed.items())}


class Chart:
    """A grid over the map that knows which cells are too near a paper, and whose waters each cell is in."""

    def __init__(self, clearance: float) -> None:
        self._side = math.ceil(CELLS / clearance)
        self._taken = np.zeros((self._side + 1, self._side + 1), bool)
        self._waters = np.full(self._taken.shape, OPEN_SEA)

    def mark(self, points: np.ndarray, themes: np.ndarray) -> None:
        _, xs, ys = self._cells_within(points, CELLS + 0.01)  # the extra survives rounding
        self._taken[xs, ys] = True
        points, themes = points[themes != NO_THEME], themes[themes != NO_THEME]
        owners, xs, ys = self._cells_within(points, CELLS * SHORE)
        self._waters[xs, ys] = themes[owners]

    def free_place(self, wish: complex, theme: int) -> complex:
        wish, reach = wish * self._side, 4 * CELLS
        while True:
            left, top = (max(round(axis) - reach, 0) for axis in (wish.real, wish.imag))
            window = slice(left, left + 2 * reach), slice(top, top + 2 * reach)
            free = ~self._taken[window]
            # Papers cover at most a fifth of the map, so without this condition there is always room.
            if reach < self._side:
                free &= (self._waters[window] == OPEN_SEA) | (self._waters[window] == theme)
            xs, ys = np.nonzero(free)
            if len(xs):
                cells = xs + left + 1j * (ys + top)
                return complex(cells[abs(cells - wish).argmin()]) / self._side
            reach *= 2

    def _cells_within(self, points: np.ndarray, radius: float) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For each cell within `radius` cells of a point: the point's number, and the cell's x and y."""
        steps = np.arange(-math.ceil(radius), math.ceil(radius) + 1)
        x, y = points.real[:, None] * self._side, points.imag[:, None] * self._side
        xs, ys = (np.clip(np.rint(axis).astype(int) + steps, 0, self._side) for axis in (x, y))
        owners, i, j = np.nonzero((xs - x)[:, :, None] ** 2 + (ys - y)[:, None] ** 2 < radius**2)
        return owners, xs[owners, i], ys[owners, j]


def _amid(places: list[complex], scores: list[float]) -> complex:
    """The neighbour that is most central among them. Their mean may lie in the sea, far from all."""
    points = np.array(places)
    return places[(np.sqrt(abs(points[:, None] - points)) * np.square(scores)).sum(axis=1).argmin()]
