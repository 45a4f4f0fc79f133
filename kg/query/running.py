"""Running one query from start to end."""

import logging
from collections.abc import Mapping
from pathlib import Path

from kg.query.packaged import read_query
from kg.query.parameters import ParameterValue
from kg.query.result import QueryResult
from kg.query.workers import Workers

#: Seconds: a hundred times what the slowest packaged query takes on 2,000 papers.
DEFAULT_TIMEOUT = 30.0


def run_query(
    source: Path,
    query: str | Path,
    *,
    parameters: Mapping[str, ParameterValue] | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
    workers: Workers | None = None,
) -> QueryResult:
    """Answer SPARQL text, a `.rq` file or a packaged query's name from an index folder or from Turtle.

    A `timeout` of None or 0 sets no limit. Raises QueryError, or NotFoundError for a parameter that names
    nothing in the graph. Remarks on the query are logged as warnings, and kept in the result.
    Without `workers`, a process is started for this one query.
    """
    to_run = read_query(query)
    with Workers() as own:
        result = (workers or own).run(Path(source), to_run, parameters or {}, timeout)
    for warning in result.warnings:
        logging.getLogger("kg").warning(warning)
    return result
