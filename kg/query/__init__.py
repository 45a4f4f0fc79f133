"""SPARQL over a graph: packaged queries, parameters, and evaluation that can be stopped."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from kg.query.packaged import Query, packaged_queries, read_query
    from kg.query.parameters import ParameterValue, Untyped
    from kg.query.result import QueryResult
    from kg.query.running import DEFAULT_TIMEOUT, run_query
    from kg.query.workers import Workers

__all__ = [
    "DEFAULT_TIMEOUT",
    "ParameterValue",
    "Query",
    "QueryResult",
    "Untyped",
    "Workers",
    "packaged_queries",
    "read_query",
    "run_query",
]
_MODULES = {
    "DEFAULT_TIMEOUT": "running", "ParameterValue": "parameters", "Query": "packaged",
    "QueryResult": "result", "Untyped": "parameters", "Workers": "workers", "packaged_queries": "packaged",
    "read_query": "packaged", "run_query": "running",
}  # fmt: skip


def __getattr__(name: str) -> Any:
    """Imports on first use, so that a worker process can be started before anything else is loaded."""
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
