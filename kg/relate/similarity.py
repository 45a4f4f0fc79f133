"""The nearest papers to a paper or a draft, a block of rows at a time so that memory stays linear."""

from collections.abc import Iterable, Mapping

import numpy as np
from scipy import sparse

from kg.records import Edge, KnowledgeGraph, Neighbour
from kg.relate.features import VECTOR_LENGTH, Bags, Meanings, count_words
from kg.relate.reasons import shared_entities
from kg.relate.topics import Topics, topics_by_paper, weigh_topics

MEANING_WEIGHT, WORD_WEIGHT, TOPIC_WEIGHT = 0.3, 0.5, 0.2
BLOCK_ROWS = 256


class Similarity:
    """Scores papers against each other by their vectors, their words and their entities."""

    def __init__(self, graph: KnowledgeGraph, vectors: Mapping[str, bytes]) -> None:
        self._graph = graph
        self._topics = topics_by_paper(graph)
        self._ids = list(self._topics)
        if self._ids:
            self._meanings = Meanings([vectors[id] for id in self._ids])
            self._words = Bags([count_words(graph.papers[id].text) for id in self._ids])
            self._entities = Bags(list(self._topics.values()))
            self._rows = sparse.hstack([self._words.rows, self._entities.rows], format="csr")
            self._columns = sparse.hstack(
                [self._words.rows * WORD_WEIGHT, self._entities.rows * TOPIC_WEIGHT]
            ).T.tocsr()

    def to_paper(self, id: str, top: int) -> tuple[Neighbour, ...]:
        row = self._ids.index(id)
        return self._block(row, row + 1, top)[0]

    def to_every_paper(self, top: int) -> dict[str, tuple[Neighbour, ...]]:
        blocks = (
            self._block(start, start + BLOCK_ROWS, top) for start in range(0, len(self._ids), BLOCK_ROWS)
        )
        return dict(zip(self._ids, (row for block in blocks for row in block), strict=True))

    def to_draft(self, text: str, vector: bytes, edges: Iterable[Edge], top: int) -> tuple[Neighbour, ...]:
        if not self._ids:
            return ()
        topics = weigh_topics(edges, self._graph.entities, text.find("\n") + 1)
        row = sparse.hstack(
            [self._words.weigh([count_words(text)]), self._entities.weigh([topics])], format="csr"
        )
        return self._best(self._scores(self._meanings.row(vector), row)[0], topics, top)

    def _scores(self, meanings: np.ndarray, bags: sparse.csr_array) -> np.ndarray:
        return (
            meanings @ self._meanings.rows.T * (MEANING_WEIGHT / VECTOR_LENGTH**2)
            + (bags @ self._columns).toarray()
        )

    def _block(self, start: int, end: int, top: int) -> list[tuple[Neighbour, ...]]:
        scores = self._scores(self._meanings.rows[start:end], self._rows[start:end])
        np.fill_diagonal(scores[:, start:], -1)
        return [
            self._best(row, self._topics[id], top)
            for id, row in zip(self._ids[start:end], scores, strict=True)
        ]

    def _best(self, scores: np.ndarray, topics: Topics, top: int) -> tuple[Neighbour, ...]:
        top = min(top, len(scores))
        best = np.flatnonzero(scores >= max(np.partition(scores, -top)[-top], 0.001))
        best = best[np.argsort(-scores[best], kind="stable")[:top]]
        return tuple(
            Neighbour(
                self._ids[i],
                round(float(scores[i]), 3),
                shared_entities(
                    topics, self._topics[self._ids[i]], self._graph.entities, self._entities.rarity
                ),
            )
            for i in best
        )
