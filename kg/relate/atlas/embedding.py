"""Linked points pull together and random pairs push apart, as in UMAP (McInnes et al., 2018)."""

import numpy as np

#: Enough for a rough arrangement, which is all that the islands take from it.
ROUNDS = 150
#: Random partners of each point in each round.
PARTNERS = 6
#: Keeps the push between two points in one place finite.
SOFTENING = 0.05


def embed(start: np.ndarray, first: np.ndarray, second: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Points moved from `start` so that `first[k]` and `second[k]` are near, by `weights[k]`."""
    random = np.random.default_rng(0)
    points, count = start.astype(np.complex64), len(start)
    pull = (weights * (PARTNERS * count / max(weights.sum(), 1e-9) / 2)).astype(np.float32)
    mass = 1 + np.bincount(np.concatenate([first, second]), np.concatenate([pull, pull]), count)
    for step in np.linspace(3, 0.1, ROUNDS):
        apart = points[second] - points[first]
        force = net_force(apart * (pull / (1 + _squared(apart))), first, second, count)
        shuffled = points[random.permutation(count)]
        for shift in range(PARTNERS):
            apart = points - np.roll(shuffled, shift)
            squared = _squared(apart)
            force += apart * (1 / ((SOFTENING + squared) * (1 + squared)))
        points += force * (step / mass)
    return points.astype(complex)


def net_force(pulls: np.ndarray, first: np.ndarray, second: np.ndarray, count: int) -> np.ndarray:
    """The sum at each point, where `first[k]` feels `pulls[k]` and `second[k]` the opposite."""
    force = np.zeros(count, pulls.dtype)
    np.add.at(force, first, pulls)
    np.subtract.at(force, second, pulls)
    return force


def _squared(points: np.ndarray) -> np.ndarray:
    return points.real**2 + points.imag**2
