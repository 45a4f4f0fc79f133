"""The nearest papers to a paper or a draft, a block of rows at a time so that memory stays linear."""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Mapping, Sequence

import numpy as np
from scipy import sparse

from kg.records import Edge, KnowledgeGraph, Neighbour
from kg.relate.features import VECTOR_LENGTH, Bags, Counts, Meanings
from kg.relate.reasons import Reasons
from kg.relate.topics import Topics, topics_by_paper, weigh_topics
from kg.relate.wording import read_words

#: The score is this mix of three cosines. Words against entities: chosen on half of 760 papers with their
#: authors' keywords. Meaning: by how many of the nearest papers at ICLR 2024 share an author.
MEANING_WEIGHT, WORD_WEIGHT, TOPIC_WEIGHT = 0.2, 0.6, 0.2
#: What a generic entity, such as accuracy, counts for.
GENERIC_FACTOR = 0.5
#: Below this a score would be shown as zero.
LEAST_SCORE = 0.005
#: Enough rows for BLAS to run at full speed; 20 MB of scores at 20,000 papers.
BLOCK_ROWS = 256


class Similarity:
    """Scores papers against each other by their vectors, their words and their entities."""

    def __init__(self, graph: KnowledgeGraph, vectors: Mapping[str, bytes]) -> None:
        self._entities = graph.entities
        self._numbers = {id: number for number, id in enumerate(sorted(graph.entities))}
        #: Each paper's topics, in the order of the papers' ids.
        self.topics = topics_by_paper(graph)
        self._ids = list(self.topics)
        self._reasons = Reasons(graph.entities, self.topics.values())
        if not self._ids:
            return
        self._meanings = Meanings([vectors[id] for id in self._ids])
        self._words = Bags(read_words(graph.papers[id].text for id in self._ids), len(self._ids))
        self._topics = Bags(self._counts(self.topics.values()), len(self._ids))
        self._meaning_weight = MEANING_WEIGHT * self._meanings.trust
        self._full_score = self._meaning_weight + WORD_WEIGHT + TOPIC_WEIGHT
        self._rows = _joined(self._words.rows, self._topics.rows)
        self._columns = self._rows.T.tocsr()

    def to_paper(self, id: str, top: int) -> tuple[Neighbour, ...]:
        """The nearest other papers to one of the graph's, best first."""
        topics, row = self.topics[id], bisect_left(self._ids, id)
        return self._best(self._block(row, row + 1)[0], topics, top)

    def to_every_paper(self, top: int) -> dict[str, tuple[Neighbour, ...]]:
        """`to_paper` for each paper, only faster."""
        starts = range(0, len(self._ids), BLOCK_ROWS)
        rows = (row for start in starts for row in self._block(start, start + BLOCK_ROWS))
        return {id: self._best(row, self.topics[id], top) for id, row in zip(self._ids, rows, strict=True)}

    def to_draft(self, text: str, vector: bytes, edges: Iterable[Edge], top: int) -> tuple[Neighbour, ...]:
        """The nearest papers to a text in the form of `Paper.text`, with its vector and its edges."""
        if not self._ids:
            return ()
        topics = weigh_topics(edges, self._entities, text.find("\n") + 1)
        bags = _joined(self._words.row(read_words([text])), self._topics.row(self._counts([topics])))
        return self._best(self._scores(self._meanings.row(vector), bags)[0], topics, top)

    def between_groups(self, groups: Sequence[Sequence[int]]) -> np.ndarray:
        """The cosine of each two groups' mean papers. Papers go by their places among the sorted ids."""
        sums = np.array([self._meanings.rows[list(group)].sum(axis=0, dtype=float) for group in groups])
        members = np.repeat(np.arange(len(groups)), [*map(len, groups)]), np.concatenate(groups)
        bags = (
            sparse.csr_array((np.ones(len(members[0])), members), (len(groups), len(self._ids))) @ self._rows
        )
        # Each on its own scale, since a mean keeps much more of the vectors' length than of the words'.
        weight = self._meaning_weight
        return weight * _cosines(sums @ sums.T) + (1 - weight) * _cosines((bags @ bags.T).toarray())

    def _counts(self, papers: Collection[Topics]) -> Counts:
        ids = [id for topics in papers for id in topics]
        weights = np.array([weight for topics in papers for weight in topics.values()])
        return (
            np.repeat(np.arange(len(papers)), [len(topics) for topics in papers]),
            np.array([self._numbers[id] for id in ids], int),
            weights * np.where([self._entities[id].generic for id in ids], GENERIC_FACTOR, 1),
        )

    def _block(self, start: int, end: int) -> np.ndarray:
        scores = self._scores(self._meanings.rows[start:end], self._rows[start:end])
        np.fill_diagonal(scores[:, start:], 0)
        return scores

    def _scores(self, meanings: np.ndarray, bags: sparse.csr_array) -> np.ndarray:
        scores = meanings @ self._meanings.rows.T
        scores *= self._meaning_weight / VECTOR_LENGTH**2
        scores += (bags @ self._columns).toarray()
        return scores

    def _best(self, scores: np.ndarray, topics: Topics, top: int) -> tuple[Neighbour, ...]:
        """Of papers with the same score, the one whose id sorts first wins."""
        top = min(top, len(scores))
        best = np.flatnonzero(scores >= max(np.partition(scores, -top)[-top], LEAST_SCORE))
        best = best[np.argsort(-scores[best], kind="stable")[:top]]
        return tuple(
            Neighbour(
                self._ids[i],
                round(min(score / self._full_score, 1.0), 3),
                self._reasons.between(topics, self.topics[self._ids[i]]),
            )
            for i, score in zip(best.tolist(), scores[best].tolist(), strict=True)
        )


def _joined(words: sparse.csr_array, topics: sparse.csr_array) -> sparse.csr_array:
    """One row whose dot product with another is the weighted sum of both cosines."""
    return sparse.hstack([words * WORD_WEIGHT**0.5, topics * TOPIC_WEIGHT**0.5], format="csr")


def _cosines(products: np.ndarray) -> np.ndarray:
    lengths = np.sqrt(np.maximum(products.diagonal(), 1e-9))
    return products / lengths / lengths[:, None]
