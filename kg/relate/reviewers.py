"""Possible reviewers: the authors of the nearest papers, without those who have a conflict of interest."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

from kg.records import Author, KnowledgeGraph, Neighbour

#: How many of the nearest papers to draw reviewers from. Further away, papers share a field at best.
REVIEWER_POOL = 50
#: An author's next paper counts for this much of the one before, so one close paper beats many far ones.
FURTHER_PAPER_FACTOR = 0.25


class Reviewer(Struct, frozen=True, kw_only=True):
    """An author, with the ids of the related papers that they wrote, nearest first."""

    name: str
    identifier: str
    score: float
    papers: tuple[str, ...]


class People:
    """Some authors, and whoever may be one of them. A missed conflict costs more than a missed reviewer."""

    def __init__(self, authors: Iterable[Author]) -> None:
        self._identifiers: set[str] = set()
        self._given_names: dict[str, set[str]] = defaultdict(set)
        for author in authors:
            words = _name_words(author.name)
            self._identifiers.add(author.identifier)
            self._given_names[words[-1]].add(words[0] if len(words) > 1 else "")

    def __contains__(self, author: Author) -> bool:
        if author.identifier and author.identifier in self._identifiers:
            return True
        words = _name_words(author.name)
        given = words[0] if len(words) > 1 else ""
        return any(_may_be_the_same(given, other) for other in self._given_names.get(words[-1], ()))


def suggest_reviewers(
    graph: KnowledgeGraph, nearest: Iterable[Neighbour], authors: Iterable[Author], top: int
) -> tuple[Reviewer, ...]:
    """The best `top` authors of the `nearest` papers, without `authors` and their co-authors."""
    conflicted = _with_coauthors(graph, tuple(authors))
    written: dict[tuple[str, ...], tuple[Author, dict[str, float]]] = {}
    for neighbour in nearest:
        for author in graph.papers[neighbour.paper].authors:
            if author not in conflicted:
                person = (author.identifier,) if author.identifier else _name_words(author.name)
                written.setdefault(person, (author, {}))[1][neighbour.paper] = neighbour.score
    reviewers = [_reviewer(author, scores) for author, scores in written.values()]
    return tuple(sorted(reviewers, key=lambda reviewer: -reviewer.score)[:top])


def _reviewer(author: Author, scores: dict[str, float]) -> Reviewer:
    total = sum(score * FURTHER_PAPER_FACTOR**rank for rank, score in enumerate(scores.values()))
    return Reviewer(name=author.name, identifier=author.identifier, score=round(total, 3), papers=(*scores,))


def _with_coauthors(graph: KnowledgeGraph, authors: tuple[Author, ...]) -> People:
    own = People(authors)
    teams = (paper.authors for paper in graph.papers.values() if any(a in own for a in paper.authors))
    return People([*authors, *(author for team in teams for author in team)])


def _may_be_the_same(given: str, other: str) -> bool:
    """Equal given names, or an initial (or nothing) that fits the other."""
    short, long = sorted((given, other), key=len)
    return short == long or (len(short) <= 1 and long.startswith(short))


@lru_cache(maxsize=1 << 17)
def _name_words(name: str) -> tuple[str, ...]:
    """Given names first, without case, accents or hyphens.

    >>> _name_words("Müller, Jean-Luc")
    ('jeanluc', 'muller')
    """
    family, _, given = name.partition(",")
    plain = re.sub(r"[^\w\s.]", "", unicodedata.normalize("NFKD", f"{given} {family}").casefold())
    return tuple(plain.replace(".", " ").split()) or (name,)
