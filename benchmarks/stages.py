"""`python -m benchmarks.stages GRAPH PAPERS...`: one real build, which prints what each stage took."""

import gc
import resource
import sys
import time

import msgspec

import kg
from benchmarks.measuring import peak_megabytes


class Stage(msgspec.Struct, frozen=True):
    name: str
    seconds: float
    cpu_seconds: float
    #: The most that the process has held by the stage's end.
    megabytes: float


class Build(msgspec.Struct, frozen=True):
    papers: int
    edges: int
    stages: list[Stage]


class Stopwatch:
    """Takes the build's progress reports, and notes when the stage changes."""

    def __init__(self) -> None:
        self.stages: list[Stage] = []
        self._name, self._wall, self._cpu = "Starting", time.perf_counter(), time.process_time()

    def __call__(self, name: str, done: int = 0, total: int | None = None) -> None:
        if name != self._name:
            wall, cpu = time.perf_counter(), time.process_time()
            peak = peak_megabytes(resource.getrusage(resource.RUSAGE_SELF))
            self.stages.append(Stage(self._name, wall - self._wall, cpu - self._cpu, peak))
            self._name, self._wall, self._cpu = name, wall, cpu


def main(graph: str, *papers: str) -> None:
    stopwatch = Stopwatch()
    try:
        report = kg.build(papers, graph, progress=stopwatch).report
    except kg.KgError as error:
        sys.exit(str(error))
    stopwatch("")
    gc.freeze()  # as the `kg` command does before it exits
    assert report
    build = Build(report.totals.papers, report.totals.edges, stopwatch.stages)
    sys.stdout.buffer.write(msgspec.json.encode(build))


if __name__ == "__main__":
    main(*sys.argv[1:])
