"""`python -m benchmarks.in_rdflib GRAPH QUERY...`: loads the Turtle once, and times each query."""

import signal
import sys
import time
from pathlib import Path
from typing import Any, NoReturn

import msgspec

#: rdflib joins in the order written, so some queries would take hours.
LIMIT_SECONDS = 30


class Answer(msgspec.Struct, frozen=True):
    seconds: float
    #: None if the query was stopped.
    same_rows: bool | None


class Answers(msgspec.Struct, frozen=True):
    loading_seconds: float
    by_query: dict[str, Answer]


class _Stopped(BaseException):
    """Not an Exception, which rdflib would take for a failed expression."""


def _stop(*_: object) -> NoReturn:
    raise _Stopped


def _plain(term: Any) -> object:
    value = None if term is None else term.toPython()
    return value if isinstance(value, str | int | None) else float(value)


def main(folder: str, *queries: str) -> None:
    start = time.perf_counter()
    import rdflib

    import kg
    from kg.filenames import TURTLE_FILES
    from kg.query import read_query

    graph = rdflib.Graph()
    for name in TURTLE_FILES:
        graph.parse(Path(folder, name))
    answers = Answers(time.perf_counter() - start, {})
    signal.signal(signal.SIGALRM, _stop)
    for query in queries:
        expected = kg.Graph(folder).query(query).rows
        start = time.perf_counter()
        signal.alarm(LIMIT_SECONDS)
        try:
            result: Any = graph.query(read_query(query).standalone)
            same = [tuple(map(_plain, row)) for row in result] == expected
            signal.alarm(0)
        except _Stopped:
            same = None
        answers.by_query[query] = Answer(time.perf_counter() - start, same)
    sys.stdout.buffer.write(msgspec.json.encode(answers))


if __name__ == "__main__":
    main(*sys.argv[1:])
