"""SPARQL over a graph: packaged queries, parameters, and evaluation that can be stopped."""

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
