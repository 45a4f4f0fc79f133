"""Papers as rows of numbers, whose dot products come out the same however they are summed."""

import math
from collections.abc import Sequence

import numpy as np
from scipy import sparse

#: Vectors are rounded to whole numbers at this length. Every partial sum of a dot product is then a whole
#: number under 2**24, which float32 holds exactly, so BLAS's threads and order cannot change the result.
VECTOR_LENGTH = 2048
#: A graph's mean vector is trusted by half at this many papers. Of two papers, it would leave opposites.
CENTRE_PRIOR = 30
#: About the spread of cosines of vectors that vary in 60 directions, as a sentence encoder's do.
USUAL_SPREAD = 0.13
#: A word in more papers than this marks a field, which the vectors know too, and it costs the square of that.
MOST_PAPERS = 500
#: Repeats count for less and less; rarity counts for a little less than in plain TF-IDF.
COUNT_POWER, RARITY_POWER = 0.75, 0.8
#: What only one paper has cannot join two, so it should not dilute the rest; but a draft may have it.
UNIQUE_FACTOR = 0.4

#: Three arrays of one length: a row, a key, and how much of that key the row has. Pairs may repeat.
Counts = tuple[np.ndarray, np.ndarray, np.ndarray]


class Meanings:
    """The model's vectors, less what all papers of this graph have in common."""

    def __init__(self, vectors: Sequence[bytes]) -> None:
        raw = np.frombuffer(b"".join(vectors), "<f2").reshape(len(vectors), -1).astype(np.float32)
        self._centre = raw.sum(axis=0) / (len(raw) + CENTRE_PRIOR)
        self.rows = self._whole(raw)
        # The root mean square cosine of two different papers, from whole numbers that float64 holds exactly.
        exact, count = self.rows.astype(float), len(raw)
        squares = np.square(exact.T @ exact / VECTOR_LENGTH**2).sum() - count
        spread = math.sqrt(max(squares, 0) / max(count * (count - 1), 1))
        #: From 0 to 1. Vectors that vary in few directions have wide cosines, which would drown all else.
        self.trust = USUAL_SPREAD / max(spread, USUAL_SPREAD)

    def row(self, vector: bytes) -> np.ndarray:
        return self._whole(np.frombuffer(vector, "<f2").astype(np.float32)[None])

    def _whole(self, raw: np.ndarray) -> np.ndarray:
        centred = raw - self._centre
        lengths = np.sqrt((centred**2).sum(axis=1, keepdims=True))
        return np.rint(centred * (VECTOR_LENGTH / np.maximum(lengths, 1e-6)))


class Bags:
    """Counts of words or entities, weighted by how rare each is in this graph, as rows of length one."""

    def __init__(self, counts: Counts, papers: int) -> None:
        rows, keys, amounts = counts
        self._keys, columns = np.unique(keys, return_inverse=True)
        matrix = self._matrix(rows, columns, amounts, papers)
        papers_with = np.bincount(matrix.indices, minlength=len(self._keys))
        self._weights = (np.log((papers + 1) / papers_with) ** RARITY_POWER).astype(np.float32)
        self._weights[papers_with == 1] *= UNIQUE_FACTOR
        self._compared = papers_with <= MOST_PAPERS
        self.rows = self._weighted(matrix)

    def row(self, counts: Counts) -> sparse.csr_array:
        """The row for one text that is not in the graph."""
        rows, keys, amounts = (part[np.isin(counts[1], self._keys)] for part in counts)
        return self._weighted(self._matrix(rows, np.searchsorted(self._keys, keys), amounts, 1))

    def _matrix(
        self, rows: np.ndarray, columns: np.ndarray, amounts: np.ndarray, height: int
    ) -> sparse.csr_array:
        places = rows.astype(np.int32), columns.astype(np.int32)
        return sparse.csr_array((amounts, places), shape=(height, len(self._keys)), dtype=np.float32)

    def _weighted(self, matrix: sparse.csr_array) -> sparse.csr_array:
        matrix.data = matrix.data**COUNT_POWER * self._weights[matrix.indices]
        matrix.data /= np.repeat(np.sqrt(matrix.power(2).sum(axis=1)), np.diff(matrix.indptr))
        matrix.data *= self._compared[matrix.indices]
        matrix.eliminate_zeros()
        return matrix
