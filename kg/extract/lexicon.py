"""What the training corpus knows about a phrase: how common it is, and how it was labelled there."""

import zlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

#: Columns of the counts: papers that hold the phrase, labelled papers that do, and its labels there.
PAPERS, SEEN, TYPE_COUNTS, ROLE_COUNTS, COLUMNS = 0, 1, slice(2, 7), slice(7, 12), 12


def key_hash(key: str) -> int:
    return zlib.crc32(key.encode("utf-8", "replace"))


class Lexicon:
    """Phrases are held as sorted hashes of their keys, which load in milliseconds and hold no text."""

    def __init__(self, file: Path) -> None:
        with np.load(file) as arrays:
            self._hashes, self._counts = arrays["hashes"], arrays["counts"]

    def counts(self, keys: Sequence[str]) -> NDArray[np.float64]:
        """A row for each key; zeros for one that the corpus does not know."""
        hashes = np.array([key_hash(key) for key in keys], dtype=np.uint32)
        at = np.minimum(np.searchsorted(self._hashes, hashes), len(self._hashes) - 1)
        return self._counts[:, at].T * (self._hashes[at] == hashes)[:, None].astype(float)
