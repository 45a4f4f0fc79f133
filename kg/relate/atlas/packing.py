"""Fitting shapes together on a grid, each as near as it can get to where it wants to be."""

import numpy as np

#: Cells along a side of the grid: fine enough for coasts to nest, coarse enough to be quick.
GRID = 128
#: The grid's side in units of the side of a square that would just hold all shapes.
ROOM = 2.6


def pack(shapes: list[np.ndarray], wishes: np.ndarray, gap: float, aspect: float = 1.0) -> list[np.ndarray]:
    """The shapes (points around zero) moved so that they are `gap` apart, arranged like `wishes`.

    The whole is about `aspect` times as wide as it is high.
    """
    if len(shapes) == 1:
        return shapes
    radii = np.sqrt([len(shape) / np.pi for shape in shapes]) + gap / 2
    side = float(np.sqrt(np.pi * (radii**2).sum()))
    cell = (ROOM * side + 2 * max(abs(shape).max() for shape in shapes)) / GRID
    targets = _huddled(wishes, radii, side, aspect)
    steps = np.fft.fftfreq(GRID, 1 / GRID) * cell  # the grid wraps around, with zero in a corner
    places = steps[:, None] + 1j * steps
    margin = np.fft.rfft2(abs(places) <= max(gap, 1.5 * cell))
    land, placed = np.zeros((GRID, GRID)), list(shapes)
    for i in sorted(range(len(shapes)), key=lambda i: (abs(targets[i]) - 2 * radii[i], i)):
        clashes = np.fft.irfft2(np.fft.rfft2(land) * margin * np.fft.rfft2(_cells(shapes[i], cell)).conj())
        costs = abs(places - targets[i]) + np.where(clashes > 0.5, GRID * cell, 0)
        placed[i] = shapes[i] + places.flat[costs.argmin()]
        land += _cells(placed[i], cell)
    return placed


def _huddled(wishes: np.ndarray, radii: np.ndarray, side: float, aspect: float) -> np.ndarray:
    """Centres of circles that start out like `wishes`, long side level, and gather until they touch."""
    centres = wishes - wishes.mean()
    centres *= np.exp(-0.5j * np.angle((centres**2).sum()))
    centres *= side / max(centres.std(), 1e-9)
    touching = radii[:, None] + radii
    for _ in range(120):
        centres -= 0.02 * (centres.real / aspect + 1j * centres.imag * aspect)
        apart = centres[:, None] - centres
        distances = np.maximum(abs(apart), 1e-9)
        centres += 0.4 * (apart * (np.maximum(touching - distances, 0) / distances)).sum(axis=1)
    return 0.9 * centres


def _cells(points: np.ndarray, cell: float) -> np.ndarray:
    grid = np.zeros((GRID, GRID))
    grid[np.rint(points.real / cell).astype(int) % GRID, np.rint(points.imag / cell).astype(int) % GRID] = 1
    return grid
