"""Turn paper abstracts into a knowledge graph.

`kg.build(files)` makes or updates a graph, and `kg.Graph(folder)` opens one. The names in `__all__` are
public, and all else is private. They load on first use, so importing the package costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from kg import errors
from kg.errors import KgError

if TYPE_CHECKING:
    from kg.api.building import build
    from kg.api.graph import Graph
    from kg.api.profiles import EntityProfile, PaperProfile
    from kg.api.report import Report
    from kg.api.results import DraftEntity, Evidence, Hit, Related
    from kg.query import QueryResult
    from kg.records import Entity, KnowledgeGraph, Paper
    from kg.relate import Reviewer
    from kg.sample import SAMPLE_PAPERS

__all__ = [
    "SAMPLE_PAPERS", "DraftEntity", "Entity", "EntityProfile", "Evidence", "Graph", "Hit", "KgError",
    "KnowledgeGraph", "Paper", "PaperProfile", "QueryResult", "Related", "Report", "Reviewer", "build",
    "errors",
]  # fmt: skip

_NAMES_BY_MODULE = {
    "kg.api.building": ("build",),
    "kg.api.graph": ("Graph",),
    "kg.api.profiles": ("EntityProfile", "PaperProfile"),
    "kg.api.report": ("Report",),
    "kg.api.results": ("DraftEntity", "Evidence", "Hit", "Related"),
    "kg.query": ("QueryResult",),
    "kg.records": ("Entity", "KnowledgeGraph", "Paper"),
    "kg.relate": ("Reviewer",),
    "kg.sample": ("SAMPLE_PAPERS",),
}


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return import_module("importlib.metadata").version("paperkg")
    for module, names in _NAMES_BY_MODULE.items():
        if name in names:
            return getattr(import_module(module), name)
    raise AttributeError(f"module 'kg' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted(__all__)
