"""What look-ups return: small typed rows, in a tuple that can become a DataFrame."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal, Self, TypeVar

from msgspec import Struct
from msgspec.structs import astuple

from kg.records import Edge, EntityType, KnowledgeGraph, Neighbour, Role

if TYPE_CHECKING:
    import pandas as pd

Row = TypeVar("Row", bound=Struct)


class Rows(tuple[Row, ...]):
    """A tuple of records of one kind."""

    kind: type[Row]

    def __new__(cls, kind: type[Row], rows: Iterable[Row]) -> Self:
        self = super().__new__(cls, rows)
        self.kind = kind
        return self

    def __getnewargs__(self) -> tuple[type[Row], tuple[Row, ...]]:
        return self.kind, tuple(self)

    def to_pandas(self) -> "pd.DataFrame":
        """A row for each record and a column for each field. Needs pandas."""
        import pandas as pd

        return pd.DataFrame(map(astuple, self), columns=list(self.kind.__struct_fields__))


class Hit(Struct, frozen=True, kw_only=True):
    """A paper or an entity that a search found."""

    kind: Literal["paper"] | EntityType
    id: str
    #: A paper's title or an entity's preferred name.
    label: str
    #: What matched, such as "title", "author" or "name".
    matched: str
    #: A paper's year and venue.
    year: int | None = None
    venue: str = ""
    #: How many papers have an edge to an entity.
    papers: int | None = None


class Related(Struct, frozen=True, kw_only=True):
    """A paper near another, with the labels of the entities that they share, most telling first."""

    id: str
    title: str
    score: float
    shared: tuple[str, ...]

    @classmethod
    def of(cls, neighbour: Neighbour, graph: KnowledgeGraph) -> Self:
        shared = tuple(graph.entities[id].label for id in neighbour.shared)
        return cls(
            id=neighbour.paper,
            title=graph.papers[neighbour.paper].title,
            score=neighbour.score,
            shared=shared,
        )


class Evidence(Struct, frozen=True, kw_only=True):
    """An edge, with the names of both its ends and the sentence behind it."""

    paper: str
    title: str
    year: int | None
    role: Role
    entity: str
    label: str
    type: EntityType
    confidence: float
    forms: tuple[str, ...]
    sentence: str
    corrected: bool

    @classmethod
    def of(cls, edge: Edge, graph: KnowledgeGraph) -> Self:
        paper, entity = graph.papers[edge.paper], graph.entities[edge.entity]
        return cls(
            paper=paper.id,
            title=paper.title,
            year=paper.year,
            role=edge.role,
            entity=entity.id,
            label=entity.label,
            type=entity.type,
            confidence=edge.confidence,
            forms=edge.forms,
            sentence=edge.sentence,
            corrected=edge.corrected,
        )


class DraftEntity(Struct, frozen=True, kw_only=True):
    """An entity of the graph that a draft names, with the role that it has there."""

    id: str
    label: str
    type: EntityType
    role: Role

    @classmethod
    def of(cls, edge: Edge, graph: KnowledgeGraph) -> Self:
        entity = graph.entities[edge.entity]
        return cls(id=entity.id, label=entity.label, type=entity.type, role=edge.role)
