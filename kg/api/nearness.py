"""The papers nearest to one of a graph's or to a draft, and who could review it."""

from __future__ import annotations

import logging
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from kg.api.stored import StoredGraph
from kg.records import Author, Neighbour, Paper

if TYPE_CHECKING:
    from kg.api.drafts import Draft
    from kg.relate import Reviewer, Similarity


class Nearness:
    """Loads the model or the vectors only for what the stored neighbours cannot answer."""

    def __init__(self, graph: StoredGraph, model_version: str) -> None:
        self._graph, self._model_version = graph, model_version
        self._last_draft: tuple[str, Draft] | None = None

    def draft(self, text: str) -> Draft:
        """Several questions about one draft cost one pass of the model."""
        from kg.api.drafts import read_draft

        last = self._last_draft
        if last is None or last[0] != text:
            draft = read_draft(text, self._graph.records, self._graph.settings, self._model_version)
            last = self._last_draft = text, draft
        return last[1]

    def neighbours(self, subject: Paper | str, top: int) -> tuple[Neighbour, ...]:
        """The nearest to a paper, or to the text of a draft."""
        if isinstance(subject, str):
            draft = self.draft(subject)
            return self._similarity.to_draft(draft.text, draft.vector, draft.edges, top)
        stored = self._graph.records.related.get(subject.id, ())
        return stored[:top] if top <= len(stored) else self._similarity.to_paper(subject.id, top)

    def reviewers(self, subject: Paper | str, names: Iterable[str], top: int) -> tuple[Reviewer, ...]:
        from kg.relate import REVIEWER_POOL, suggest_reviewers

        authors = [*(subject.authors if isinstance(subject, Paper) else ()), *map(Author, names)]
        nearest = self.neighbours(subject, max(REVIEWER_POOL, top))
        if not authors:
            message = "No author is known, so no conflict is ruled out. Name them with --author."
            logging.getLogger("kg").warning(message)
        return suggest_reviewers(self._graph.records, nearest, authors, top)

    @cached_property
    def _similarity(self) -> Similarity:
        from kg.relate import Similarity

        vectors = self._graph.vectors  # first, since loading them may move the graph to a newer generation
        return Similarity(self._graph.records, vectors)
