"""Running a query over a stored graph."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from kg.api.stored import StoredGraph
from kg.errors import KgError
from kg.query import DEFAULT_TIMEOUT, ParameterValue, QueryResult, Workers, run_query


def answer(
    graph: StoredGraph,
    text: str | Path,
    parameters: Mapping[str, ParameterValue],
    timeout: float | None,
    workers: Workers | None = None,
) -> QueryResult:
    """The query's result. If it fails because the index is damaged, that is made again first."""
    limit = DEFAULT_TIMEOUT if timeout is None else timeout
    run = partial(run_query, query=text, parameters=parameters, timeout=limit, workers=workers)
    try:
        return run(graph.index_path)
    except KgError:
        if not graph.mend_index():
            raise
    return run(graph.index_path)
