"""Finding papers and entities by their words."""

import re
from collections import Counter
from collections.abc import Callable, Iterable

from kg.api.results import Hit
from kg.link import find_entities
from kg.names import name_key, name_words, without_accents
from kg.records import KnowledgeGraph, Paper

#: From this length on, a word also finds the words that it begins. "GAN" must not find "gantry".
PREFIX_LENGTH = 4

Matcher = Callable[[str], bool]


def _matcher(query: str) -> Matcher:
    """Whether a text has all the query's words, in any order, case and number."""
    patterns = []
    for word in name_words(query) or [query.strip().lower()]:
        forms = f"(?:{re.escape(word)}|{re.escape(word.removesuffix('y'))}ies)"
        ending = "" if len(word) >= PREFIX_LENGTH else "s?(?![a-z0-9])"
        patterns.append((word.removesuffix("y"), re.compile(f"(?<![a-z0-9]){forms}{ending}")))

    def matches(text: str) -> bool:
        text = without_accents(text).lower()
        return all(stem in text and pattern.search(text) for stem, pattern in patterns)

    return matches


def search_entities(graph: KnowledgeGraph, query: str) -> list[Hit]:
    """Entities of that very name first, then those whose names have its words; each by number of papers."""
    exact = {entity.id for entity in find_entities(graph, query)}
    matches, papers = _matcher(query), Counter(edge.entity for edge in graph.edges)
    hits = [
        Hit(
            kind=entity.type,
            id=id,
            label=entity.label,
            matched="name" if id in exact else "words",
            papers=papers[id],
        )
        for id, entity in graph.entities.items()
        if id in exact or any(map(matches, (entity.label, *entity.other_names)))
    ]
    return sorted(hits, key=lambda hit: (hit.id not in exact, -papers[hit.id]))


def search_papers(graph: KnowledgeGraph, query: str, named: Iterable[Paper]) -> list[Hit]:
    """By where the words stand, then newest first. An entity's papers are found by any of its names."""
    identified = {paper.id for paper in named}
    entities = {entity.id for entity in find_entities(graph, query)}
    roles = {(edge.paper, edge.role) for edge in graph.edges if edge.entity in entities}
    proposing = {paper for paper, role in roles if role == "proposes"}
    linked = {paper for paper, _ in roles}
    matches, key = _matcher(query), name_key(query)
    places: dict[str, Callable[[Paper], bool]] = {
        "name": lambda paper: paper.id in identified,
        "proposes": lambda paper: paper.id in proposing,
        "title": lambda paper: matches(paper.title) or name_key(paper.title.partition(":")[0]) == key,
        "entity": lambda paper: paper.id in linked,
        "author": lambda paper: any(matches(author.name) for author in paper.authors),
        "abstract": lambda paper: matches(paper.text),
        "details": lambda paper: matches(_everything(paper)),
    }
    hits = [
        Hit(kind="paper", id=id, label=paper.title, matched=place, year=paper.year, venue=paper.venue)
        for id, paper in graph.papers.items()
        if (place := next((name for name, holds in places.items() if holds(paper)), None))
    ]
    order = list(places)
    return sorted(hits, key=lambda hit: (order.index(hit.matched), -(hit.year or 0)))


def _everything(paper: Paper) -> str:
    """For queries that mix kinds of thing, such as an author, a year and a word of the title."""
    keywords = (str(value) for name, value in paper.fields if name == "keywords")
    authors = (author.name for author in paper.authors)
    return " ".join((paper.text, paper.venue, str(paper.year or ""), *authors, *keywords))
