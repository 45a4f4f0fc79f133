"""Turn paper abstracts into a knowledge graph.

`kg.build(files)` makes or updates a graph, and `kg.Graph(folder)` opens one. Names load on first use,
so importing the package costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from kg.api.building import build
    from kg.api.graph import Graph
    from kg.api.report import Report
    from kg.errors import KgError
    from kg.records import Entity, KnowledgeGraph, Paper

__all__ = ["Entity", "Graph", "KgError", "KnowledgeGraph", "Paper", "Report", "build"]

#: Where a graph is when nobody names its folder: in this environment variable, else in this folder.
GRAPH_VARIABLE = "KG_GRAPH"
DEFAULT_GRAPH = "exports/graph"

_HOMES = {
    "build": "kg.api.building",
    "Graph": "kg.api.graph",
    "Report": "kg.api.report",
    "KgError": "kg.errors",
    **dict.fromkeys(("Entity", "KnowledgeGraph", "Paper"), "kg.records"),
}


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return import_module("importlib.metadata").version("paperkg")
    if name not in _HOMES:
        raise AttributeError(f"module 'kg' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
