"""The tables of a whole build and of small changes."""

import json
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec

from benchmarks.measuring import Run, median_run, print_table, run
from benchmarks.stages import Build, Stage

BASELINES = {"floor": "floor: one int8 MiniLM-L6 pass", "spacy": "spaCy's en_core_web_sm"}
TEN_PAPERS = Path(__file__).with_name("ten-papers.rq")


def report_build(papers: Sequence[Path], graph: Path, scratch: Path, runs: int) -> None:
    whole = run("benchmarks.stages", graph, *papers)
    build = msgspec.json.decode(whole.output, type=Build)
    print_table(
        f"Building {build.papers:,} papers with {build.edges:,} edges",
        ("stage", "seconds", "CPU seconds", "peak MB so far"),
        [*([stage.name, *_cells(stage)] for stage in build.stages), ["**whole process**", *_cells(whole)]],
        "The index loads on a thread from the Turtle stage on. Indexing is the wait for it and the commit.",
    )
    print_table(
        "Beside other readers",
        ("reader", "seconds", "the build, as a multiple", "peak MB"),
        _baselines(graph, whole),
        "Both use every core, are timed on a sample and scaled, and are not charged for loading or writing.",
    )
    print_table(
        "Small changes",
        ("command", "seconds", "CPU seconds", "peak MB", "of a whole build"),
        (
            [name, *_cells(change), f"{change.seconds / whole.seconds:.1%}"]
            for name, change in _changes(papers, graph, scratch, runs)
        ),
        "The ten papers are first removed from a copy of the graph, so the model has to read them again.",
    )


def _cells(work: Stage | Run) -> list[str]:
    return [f"{work.seconds:.2f}", f"{work.cpu_seconds:.2f}", f"{work.megabytes:,.0f}"]


def _baselines(graph: Path, whole: Run) -> Iterator[list[str]]:
    for baseline, name in BASELINES.items():
        process = run("benchmarks.baselines", baseline, graph)
        seconds = json.loads(process.output)
        if isinstance(seconds, str):
            yield [name, seconds]
        else:
            yield [name, f"{seconds:.2f}", f"{whole.seconds / seconds:.2f}", f"{process.megabytes:,.0f}"]


def _changes(papers: Sequence[Path], graph: Path, scratch: Path, runs: int) -> Iterator[tuple[str, Run]]:
    copy, ten = shutil.copytree(graph, scratch / "copy"), scratch / "ten.csv"
    ten.write_bytes(run("kg", "query", TEN_PAPERS, "-g", graph, "--format", "csv").output)
    answer = json.loads(run("kg", "query", TEN_PAPERS, "-g", graph, "--format", "json").output)
    ids = [row["id"]["value"] for row in answer["results"]["bindings"]]
    run("kg", "remove", "-g", copy, "--", *ids)
    yield f"adding {len(ids)} papers", run("kg", "build", ten, "-g", copy)
    yield "building with nothing changed", median_run(runs, "kg", "build", *papers, "-g", graph)
    yield "`kg --help`", median_run(runs, "kg", "--help")
