"""Giving a group of papers room: an even spread with a natural coast. The unit is one paper's width."""

import numpy as np
from scipy.spatial import KDTree

from kg.relate.atlas.embedding import net_force

#: The area that a paper starts with. A little over the tightest packing (0.87), so that it can still move.
AREA_PER_PAPER = 1.1
#: The channel between subthemes.
CHANNEL = 1.9
#: Rounds in which links and the island's middle pull, and then rounds that only undo overlaps.
SETTLING_ROUNDS, SPREADING_ROUNDS = 45, 45
LINK_PULL, SUBTHEME_PULL, ISLAND_PULL = 0.06, 0.04, 0.1


def even_out(points: np.ndarray) -> np.ndarray:
    """The points around zero at an even density, each in the direction and order in which it lay."""
    centred = points - complex(np.median(points.real), np.median(points.imag))
    radii = np.sqrt((_ranks(abs(centred)) + 0.5) * AREA_PER_PAPER / np.pi)
    angles = np.angle(centred)
    # Part of the way to even angles: all the way makes a disc, none of it a star.
    even = (_ranks(angles) + 0.5) / len(points) * 2 * np.pi - np.pi
    even += (angles - even).mean()
    return radii * np.exp(1j * (0.45 * angles + 0.55 * even))


def settle(
    points: np.ndarray, islands: np.ndarray, parts: np.ndarray, first: np.ndarray, second: np.ndarray
) -> np.ndarray:
    """Close the holes between an island's parts and push overlapping papers apart, on all islands at once."""
    offsets = islands * 8 * np.sqrt(len(points))  # so far apart that islands do not touch
    points = points + offsets
    degrees = np.maximum(np.bincount(np.concatenate([first, second]), minlength=len(points)), 1)
    for strength in [*np.linspace(1, 0.1, SETTLING_ROUNDS), *[0.0] * SPREADING_ROUNDS]:
        if strength:
            part_middles = _middles(points, parts)
            pull = LINK_PULL * net_force(points[second] - points[first], first, second, len(points)) / degrees
            pull += SUBTHEME_PULL * _capped(part_middles - points)
            pull += ISLAND_PULL * _capped(_middles(points, islands) - part_middles)
            points += strength * pull
        points += _pushes(points, parts)
    return points - _middles(points, islands)


def as_pairs(points: np.ndarray) -> np.ndarray:
    return np.column_stack([points.real, points.imag])


def _pushes(points: np.ndarray, parts: np.ndarray) -> np.ndarray:
    tree = KDTree(as_pairs(points), balanced_tree=False, compact_nodes=False)
    first, second = tree.query_pairs(CHANNEL, output_type="ndarray").T
    apart = points[first] - points[second]
    distances = np.maximum(abs(apart), 1e-9)
    overlaps = np.maximum(np.where(parts[first] == parts[second], 1, CHANNEL) - distances, 0)
    return net_force(apart * (0.45 * overlaps / distances), first, second, len(points))


def _middles(points: np.ndarray, groups: np.ndarray) -> np.ndarray:
    sums = np.bincount(groups, points.real) + 1j * np.bincount(groups, points.imag)
    return sums[groups] / np.bincount(groups)[groups]


def _capped(steps: np.ndarray) -> np.ndarray:
    return steps / np.maximum(abs(steps), 1)


def _ranks(values: np.ndarray) -> np.ndarray:
    return np.argsort(np.argsort(values, kind="stable"))
