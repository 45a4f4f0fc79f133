"""The typed, frozen records that pass between the stages, in the order in which they arise."""

from typing import Literal, get_args

from msgspec import Struct

EntityType = Literal["technique", "dataset", "task", "concept", "metric"]
Role = Literal["proposes", "compares", "studies", "uses", "mentions"]
ENTITY_TYPES: tuple[EntityType, ...] = get_args(EntityType)
#: Strongest first: where several roles apply, a paper takes the first.
ROLES: tuple[Role, ...] = get_args(Role)

FieldValue = str | int | float | bool
#: Start and end of a stretch of `Paper.text`, in code points.
Span = tuple[int, int]


class Author(Struct, frozen=True):
    """A name, given names first, with an ORCID or OpenReview profile URL where the input had one."""

    name: str
    identifier: str = ""


class Record(Struct, frozen=True, kw_only=True):
    """What one source says about a paper. An empty string means that it says nothing."""

    id: str = ""
    title: str = ""
    abstract: str = ""
    authors: tuple[Author, ...] = ()
    year: int | None = None
    venue: str = ""
    url: str = ""
    doi: str = ""
    arxiv_id: str = ""
    openreview_id: str = ""
    code_urls: tuple[str, ...] = ()
    #: The user's own columns as (name, value), sorted. A list repeats its name.
    fields: tuple[tuple[str, FieldValue], ...] = ()


class Paper(Record, frozen=True, kw_only=True):
    """One paper, merged from all its records, with an id that is unique in the graph."""

    other_ids: tuple[str, ...] = ()
    #: No record gave a title. `title` is then empty until linking makes one up.
    title_is_made_up: bool = False

    @property
    def text(self) -> str:
        """What the extractor reads and spans point into: the given title, a line break, the abstract."""
        return f"{'' if self.title_is_made_up else self.title}\n{self.abstract}"

    @property
    def abstract_start(self) -> int:
        """Where the abstract begins in `text`."""
        return 1 if self.title_is_made_up else len(self.title) + 1


class Term(Struct, frozen=True, array_like=True):
    """One thing that one paper names, with all its mentions there, before linking."""

    #: Each distinct form as it stands in the text; a long form comes before its abbreviation.
    forms: tuple[str, ...]
    type: EntityType
    role: Role
    #: The calibrated probability that this is an entity of the paper.
    confidence: float
    #: The model's probability for each of `ENTITY_TYPES`.
    type_scores: tuple[float, ...]
    mentions: tuple[Span, ...]
    #: The sentence that shows the role best.
    sentence: Span


class Extraction(Struct, frozen=True, array_like=True):
    """All that one pass over one paper's text gives. It never depends on other papers."""

    terms: tuple[Term, ...]
    sentences: tuple[Span, ...]
    #: (short form, long form) as this paper defines them.
    abbreviations: tuple[tuple[str, str], ...]
    #: A unit vector of little-endian float16.
    vector: bytes


class Entity(Struct, frozen=True, kw_only=True):
    """A technique, dataset, task, concept or metric: one node for all its names."""

    #: Readable, unique and safe in an IRI, such as `lora` or `lemur/xu2024iclr-lemur`.
    id: str
    label: str
    type: EntityType
    other_names: tuple[str, ...] = ()
    #: Ids of the entities directly above. They are in the graph too, with or without edges.
    broader: tuple[str, ...] = ()
    #: Too common to say what a paper is about, like accuracy.
    generic: bool = False
    #: Id of the paper in the graph that probably introduced it.
    introduced_in: str | None = None


class Edge(Struct, frozen=True, kw_only=True):
    """A paper's one role for an entity, with its evidence."""

    paper: str
    entity: str
    role: Role
    forms: tuple[str, ...]
    sentence: str
    confidence: float
    mentions: tuple[Span, ...] = ()
    #: Made or changed by the user's corrections.
    corrected: bool = False


class Claims(Struct, frozen=True):
    """A paper's contribution sentence and its result sentence, word for word; empty if not stated."""

    contribution: str = ""
    result: str = ""


class Lineage(Struct, frozen=True):
    """`paper` uses, studies or compares with `entity`, which `origin` probably introduced."""

    paper: str
    origin: str
    entity: str


class Neighbour(Struct, frozen=True):
    """A related paper, with the ids of the entities that explain it, most telling first."""

    paper: str
    score: float
    shared: tuple[str, ...]


class Theme(Struct, frozen=True, kw_only=True):
    """A community of related papers. A subtheme's papers are also its parent's."""

    id: str
    label: str
    papers: tuple[str, ...]
    #: Ids of its most distinctive entities.
    entities: tuple[str, ...]
    parent: str | None = None


class Settings(Struct, frozen=True, kw_only=True):
    """What a graph remembers between builds."""

    base_iri: str = "https://example.org/paperkg/"
    #: The folder of a user's own model; None for the packaged one.
    model: str | None = None
    min_confidence: float = 0.45
    #: False keeps abstracts and their sentences out of everything that is written for publishing.
    abstracts: bool = True


class KnowledgeGraph(Struct, frozen=True, kw_only=True):
    """The whole graph. Each mapping is keyed and ordered by id; edges are ordered by paper and entity."""

    papers: dict[str, Paper]
    entities: dict[str, Entity]
    edges: tuple[Edge, ...]
    claims: dict[str, Claims] = {}
    lineage: tuple[Lineage, ...] = ()
    #: Each paper's nearest papers, best first.
    related: dict[str, tuple[Neighbour, ...]] = {}
    themes: dict[str, Theme] = {}


#: Each paper's place on the map, both coordinates from 0 to 1. A cache, never part of the Turtle.
Positions = dict[str, tuple[float, float]]
