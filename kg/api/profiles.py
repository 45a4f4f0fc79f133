"""All that a graph knows about one paper or one entity."""

from collections import Counter

from msgspec import Struct

from kg.api.results import Evidence, Related
from kg.records import Claims, Entity, EntityType, FieldValue, KnowledgeGraph, Paper


class PaperProfile(Struct, frozen=True, kw_only=True, tag_field="kind", tag="paper"):
    id: str
    other_ids: tuple[str, ...]
    title: str
    title_is_made_up: bool
    authors: tuple[str, ...]
    year: int | None
    venue: str
    url: str
    doi: str
    code_urls: tuple[str, ...]
    fields: dict[str, list[FieldValue]]
    abstract: str
    contribution: str
    result: str
    #: Labels, the widest theme first.
    themes: tuple[str, ...]
    #: Ids of the papers that probably introduced what this one uses, and of those that use what it did.
    builds_on: tuple[str, ...]
    built_on_by: tuple[str, ...]
    edges: tuple[Evidence, ...]
    related: tuple[Related, ...]


class EntityProfile(Struct, frozen=True, kw_only=True, tag_field="kind", tag="entity"):
    id: str
    label: str
    type: EntityType
    other_names: tuple[str, ...]
    #: Labels; the narrower ones with the most papers first.
    broader: tuple[str, ...]
    narrower: tuple[str, ...]
    introduced_in: str | None
    edges: tuple[Evidence, ...]


def paper_profile(paper: Paper, edges: tuple[Evidence, ...], graph: KnowledgeGraph) -> PaperProfile:
    fields: dict[str, list[FieldValue]] = {}
    for name, value in paper.fields:
        fields.setdefault(name, []).append(value)
    claims = graph.claims.get(paper.id, Claims())
    themes = [theme for theme in graph.themes.values() if paper.id in theme.papers]
    return PaperProfile(
        id=paper.id,
        other_ids=paper.other_ids,
        title=paper.title,
        title_is_made_up=paper.title_is_made_up,
        authors=tuple(author.name for author in paper.authors),
        year=paper.year,
        venue=paper.venue,
        url=paper.url,
        doi=paper.doi,
        code_urls=paper.code_urls,
        fields=fields,
        abstract=paper.abstract,
        contribution=claims.contribution,
        result=claims.result,
        themes=tuple(theme.label for theme in sorted(themes, key=lambda theme: theme.parent is not None)),
        builds_on=tuple(sorted({step.origin for step in graph.lineage if step.paper == paper.id})),
        built_on_by=tuple(sorted({step.paper for step in graph.lineage if step.origin == paper.id})),
        edges=tuple(edges),
        related=tuple(Related.of(neighbour, graph) for neighbour in graph.related.get(paper.id, ())),
    )


def entity_profile(entity: Entity, edges: tuple[Evidence, ...], graph: KnowledgeGraph) -> EntityProfile:
    papers = Counter(edge.entity for edge in graph.edges)
    below = [other for other in graph.entities.values() if entity.id in other.broader]
    return EntityProfile(
        id=entity.id,
        label=entity.label,
        type=entity.type,
        other_names=entity.other_names,
        broader=tuple(graph.entities[id].label for id in entity.broader),
        narrower=tuple(other.label for other in sorted(below, key=lambda other: -papers[other.id])),
        introduced_in=entity.introduced_in,
        edges=tuple(edges),
    )
