"""What a build says about itself, while it runs and when it has ended."""

from collections import Counter
from collections.abc import Callable

from msgspec import Struct

from kg.folder.generation import Totals
from kg.records import ENTITY_TYPES, KnowledgeGraph
from kg.sources import Problem

#: Called with what is being done, how many papers of it are done, and how many there are if that is known.
Progress = Callable[[str, int, int | None], None]


def no_progress(stage: str, done: int, total: int | None) -> None:
    pass


class Report(Struct, frozen=True, kw_only=True):
    """What one build or removal did."""

    #: Records that were read, and how many of them are further records of a paper.
    read: int = 0
    duplicates: int = 0
    #: Ids of papers.
    added: tuple[str, ...] = ()
    changed: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()
    #: Among the papers that were read, those with no abstract and those with no title.
    title_only: int = 0
    untitled: int = 0
    broken: tuple[Problem, ...] = ()
    passed_over: tuple[Problem, ...] = ()
    #: Texts that the model had to read.
    extracted: int = 0
    #: False if the three files were already up to date.
    rewritten: bool
    totals: Totals


def totals_of(graph: KnowledgeGraph) -> Totals:
    types = Counter(entity.type for entity in graph.entities.values())
    subjects = Counter(edge.entity for edge in graph.edges if edge.role != "mentions")
    commonest = next((id for id, _ in subjects.most_common() if not graph.entities[id].generic), None)
    return Totals(
        papers=len(graph.papers),
        entities={type: types[type] for type in ENTITY_TYPES},
        edges=len(graph.edges),
        themes=sum(theme.parent is None for theme in graph.themes.values()),
        commonest=graph.entities[commonest].label if commonest else "",
    )
