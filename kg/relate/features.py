"""Papers as rows of numbers: the model's vector, the words, and the topics. Each row has length one."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from importlib.resources import files
from itertools import chain

import numpy as np
from scipy import sparse

from kg.names import singular

STOPWORDS = frozenset(files("kg.relate").joinpath("stopwords.txt").read_text("utf-8").split())
#: Vectors are rounded to whole numbers at this length. Every partial sum of a dot product is then a whole
#: number under 2**24, which float32 holds exactly, so no order of summation can change the result.
VECTOR_LENGTH = 2048
_WORD = re.compile(r"[^\W_]{2,}")


def count_words(text: str) -> Counter[str]:
    title, _, abstract = text.lower().partition("\n")
    return Counter(singular(w) for w in _WORD.findall(f"{title} {title} {abstract}") if w not in STOPWORDS)


class Meanings:
    """The model's vectors, less what all papers of this graph have in common."""

    def __init__(self, vectors: Sequence[bytes]) -> None:
        raw = np.frombuffer(b"".join(vectors), "<f2").reshape(len(vectors), -1).astype(np.float32)
        self._centre = raw.sum(axis=0) / (len(raw) + 20)
        self.rows = self._whole(raw)

    def row(self, vector: bytes) -> np.ndarray:
        return self._whole(np.frombuffer(vector, "<f2").astype(np.float32)[None])

    def _whole(self, raw: np.ndarray) -> np.ndarray:
        centred = raw - self._centre
        lengths = np.sqrt((centred**2).sum(axis=1, keepdims=True))
        return np.rint(centred * (VECTOR_LENGTH / np.maximum(lengths, 1e-6)))


class Bags:
    """Weighted keys, such as words or entity ids, scaled by how rare each is in this graph."""

    def __init__(self, bags: Sequence[Mapping[str, float]]) -> None:
        papers_with = Counter(chain.from_iterable(bags))
        self._columns = {key: column for column, key in enumerate(sorted(papers_with))}
        self._rarity = np.log((len(bags) + 1) / np.array([papers_with[key] for key in self._columns]))
        self.rarity = dict(zip(self._columns, self._rarity.tolist(), strict=True))
        self.rows = self.weigh(bags)

    def weigh(self, bags: Iterable[Mapping[str, float]]) -> sparse.csr_array:
        columns, values, ends = [], [], [0]
        for bag in bags:
            for key, value in bag.items():
                if key in self._columns:
                    columns.append(self._columns[key])
                    values.append(value)
            ends.append(len(columns))
        data = np.log1p(values) * self._rarity[np.array(columns, int)]
        rows = sparse.csr_array((data, columns, ends), shape=(len(ends) - 1, len(self._columns)))
        rows.sort_indices()
        rows.data /= np.repeat(np.sqrt(rows.power(2).sum(axis=1)), np.diff(ends))
        return rows.astype(np.float32)
