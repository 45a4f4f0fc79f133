"""Pads texts of similar length, and their targets, into batches."""

import random
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from kg.extract.words import Window
from training.network import CANDIDATES
from training.targets import MAX_SPAN_WORDS, Target


class Item(NamedTuple):
    window: Window
    target: Target
    vector: NDArray[np.float16]


class Inputs(NamedTuple):
    pieces: Tensor
    hints: Tensor
    bounds: Tensor
    stems: Tensor
    mask: Tensor


class Answers(NamedTuple):
    #: For every span, its row in the tensors below. Row 0 stands for no entity.
    row: Tensor
    mention: Tensor
    type: Tensor
    role: Tensor
    same: Tensor
    vector: Tensor


def _stack(arrays: Sequence[NDArray], lead: int = 0) -> Tensor:
    """Pads with zeros; the first `lead` axes also get a row of zeros in front."""
    front = [int(axis < lead) for axis in range(arrays[0].ndim)]
    stacked = np.zeros((len(arrays), *(np.max([a.shape for a in arrays], axis=0) + front)), arrays[0].dtype)
    for into, array in zip(stacked, arrays, strict=True):
        into[tuple(slice(f, f + size) for f, size in zip(front, array.shape, strict=True))] = array
    return torch.from_numpy(stacked)


def pad_windows(windows: Sequence[Window]) -> Inputs:
    pieces, hints, bounds, stems = (_stack(part) for part in zip(*windows, strict=True))
    return Inputs(pieces, hints, bounds, stems, _stack([np.ones_like(w.pieces) for w in windows]))


def pad_items(items: Sequence[Item]) -> tuple[Inputs, Answers]:
    inputs = pad_windows([item.window for item in items])
    row = np.zeros((len(items), inputs.stems.shape[1] * MAX_SPAN_WORDS + CANDIDATES), np.int64)
    for into, item in zip(row, items, strict=True):
        first, width = item.target.spans.astype(np.int64).T
        into[first * MAX_SPAN_WORDS + width - 1] = np.arange(1, len(first) + 1)
    _, mention, kind, role, same = zip(*(item.target for item in items), strict=True)
    parts = _stack(mention, 1), _stack(kind, 1), _stack(role, 1), _stack(same, 2)
    vectors = _stack([item.vector for item in items])
    return inputs, Answers(torch.from_numpy(row), *(part.float() for part in (*parts, vectors)))


def by_length(lengths: Sequence[int], pieces_per_batch: int, rng: random.Random) -> list[list[int]]:
    """Shuffled batches of about `pieces_per_batch` pieces, padding included."""
    batches: list[list[int]] = [[]]
    longest = 0
    for index in sorted(range(len(lengths)), key=lambda i: lengths[i] * rng.uniform(0.93, 1.07)):
        # A short text still costs a full list of candidates.
        longest = max(longest, lengths[index], 2 * CANDIDATES)
        if batches[-1] and longest * (len(batches[-1]) + 1) > pieces_per_batch:
            batches.append([])
            longest = lengths[index]
        batches[-1].append(index)
    rng.shuffle(batches)
    return batches
