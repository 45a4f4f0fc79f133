"""The table of queries."""

from collections.abc import Iterator
from pathlib import Path

import msgspec

from benchmarks.in_rdflib import Answers
from benchmarks.measuring import median_run, print_table, run
from kg.query import packaged_queries

QUERIES = {name: name for name in packaged_queries()} | {
    "a query of your own": str(Path(__file__).with_name("own-query.rq"))
}
HEADER = ("query", "rows", "seconds", "CPU seconds", "rdflib seconds", "times faster", "same rows")


def report_queries(graph: Path, runs: int, *, with_rdflib: bool) -> None:
    answers, note = None, "Each is a whole `kg query` process, on the query's own example."
    if with_rdflib:
        answers = msgspec.json.decode(
            run("benchmarks.in_rdflib", graph, *QUERIES.values()).output, type=Answers
        )
        note += (
            f" rdflib's time includes the {answers.loading_seconds:.1f} s that it took to load the Turtle."
        )
    print_table("Queries", HEADER if answers else HEADER[:4], _rows(graph, runs, answers), note)


def _rows(graph: Path, runs: int, answers: Answers | None) -> Iterator[list[str]]:
    for name, query in QUERIES.items():
        ours = median_run(runs, "kg", "query", query, "-g", graph, "--format", "tsv")
        row = [
            name,
            f"{len(ours.output.splitlines()) - 1:,}",
            f"{ours.seconds:.2f}",
            f"{ours.cpu_seconds:.2f}",
        ]
        if answers:
            answer = answers.by_query[query]
            seconds = answers.loading_seconds + answer.seconds
            over = "over " if answer.same_rows is None else ""
            verdict = {True: "yes", False: "**no**", None: "stopped"}[answer.same_rows]
            row += f"{over}{seconds:.1f}", f"{over}{seconds / ours.seconds:.0f}", verdict
        yield row
