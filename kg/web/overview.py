"""What the page needs before it can draw: papers, entities, edges and themes. graph.js reads it."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from kg.rdf import PREFIXES, Iris
from kg.records import ENTITY_TYPES, ROLES, KnowledgeGraph, Positions, Settings
from kg.web.capacity import Contents
from kg.web.columns import Column, columns

#: A ten-thousandth of the map is less than the distance between dots at the closest zoom that helps.
POSITION_DIGITS = 4


class PaperRow(Struct, frozen=True, array_like=True, gc=False):
    id: str
    title: str
    made_up: bool
    x: float
    y: float
    #: One entity and one role for each edge.
    entities: list[int]
    roles: list[int]


class EntityRow(Struct, frozen=True, array_like=True, gc=False):
    id: str
    label: str
    type: int
    names: tuple[str, ...]
    broader: list[int]
    generic: bool
    origin: int | None


class ThemeRow(Struct, frozen=True, array_like=True):
    """Its label and papers are in the theme column."""

    parent: int | None
    entities: list[int]


class IriRule(Struct, frozen=True):
    """An IRI is the prefix and the id, except for the few ids that had to be encoded."""

    prefix: str
    encoded: dict[str, str]


class About(Struct, frozen=True):
    abstracts: bool
    prefixes: dict[str, str]
    iris: dict[str, IriRule]


class Overview(Struct, frozen=True):
    about: About
    papers: list[PaperRow]
    entities: list[EntityRow]
    themes: list[ThemeRow]
    columns: list[Column]


def _iri_rule(iri: Callable[[str], str], ids: Iterable[str]) -> IriRule:
    prefix = iri("")
    return IriRule(prefix, {id: name for id in ids if (name := iri(id).removeprefix(prefix)) != id})


def _paper_rows(contents: Contents, positions: Positions) -> list[PaperRow]:
    return [
        PaperRow(
            paper.id,
            paper.title,
            paper.title_is_made_up,
            round(float(positions[paper.id][0]), POSITION_DIGITS),
            round(float(positions[paper.id][1]), POSITION_DIGITS),
            [contents.entity_places[edge.entity] for edge in edges],
            [ROLES.index(edge.role) for edge in edges],
        )
        for paper, edges in zip(contents.papers, contents.edges, strict=True)
    ]


def _entity_rows(contents: Contents) -> list[EntityRow]:
    return [
        EntityRow(
            entity.id,
            entity.label,
            ENTITY_TYPES.index(entity.type),
            entity.other_names,
            [contents.entity_places[id] for id in entity.broader],
            entity.generic,
            contents.paper_places.get(entity.introduced_in or ""),
        )
        for entity in contents.entities
    ]


def overview(graph: KnowledgeGraph, contents: Contents, positions: Positions, settings: Settings) -> Overview:
    """The first of the page's data blocks."""
    iris = Iris(settings.base_iri)
    themes = [t for t in graph.themes.values() if any(id in contents.paper_places for id in t.papers)]
    theme_places: dict[str | None, int] = {theme.id: place for place, theme in enumerate(themes)}
    entity_places = contents.entity_places
    rules = {
        "paper": _iri_rule(iris.paper, contents.paper_places),
        "entity": _iri_rule(iris.entity, entity_places),
    }
    return Overview(
        about=About(contents.abstracts, PREFIXES, rules),
        papers=_paper_rows(contents, positions),
        entities=_entity_rows(contents),
        themes=[
            ThemeRow(
                theme_places.get(t.parent), [entity_places[id] for id in t.entities if id in entity_places]
            )
            for t in themes
        ],
        columns=columns(contents.papers, themes, iris),
    )
