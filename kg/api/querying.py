"""Running a query over a stored graph."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

from kg.api.stored import StoredGraph
from kg.errors import KgError
from kg.query import DEFAULT_TIMEOUT, ParameterValue, QueryResult, Workers, run_query

#: Two quick builds can retire an index while a query starts, and then the next one too.
RETRIES = 5


def answer(
    graph: StoredGraph,
    text: str | Path,
    parameters: Mapping[str, ParameterValue],
    timeout: float | None,
    workers: Workers | None = None,
) -> QueryResult:
    """The query's result. If it fails because its index is damaged or gone, it runs on a whole one."""
    limit = DEFAULT_TIMEOUT if timeout is None else timeout
    run = partial(run_query, query=text, parameters=parameters, timeout=limit, workers=workers)
    for _ in range(RETRIES):
        try:
            return run(graph.index_path)
        except KgError:
            if not graph.mend_index():
                raise
    return run(graph.index_path)
