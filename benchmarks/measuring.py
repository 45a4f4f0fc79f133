"""Timing whole processes, and printing what was found."""

import os
import resource
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    #: Of the largest process.
    megabytes: float
    output: bytes


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def peak_megabytes(usage: resource.struct_rusage) -> float:
    return usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def run(module: str, *arguments: str | Path) -> Run:
    """Run `python -m module`, and stop the benchmark if it fails.

    A child's peak memory starts from its parent's, so everything heavy runs in a process of its own.
    """
    command = [sys.executable, "-m", module, *map(str, arguments)]
    with TemporaryFile() as output, TemporaryFile() as errors:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        if process.returncode:
            sys.exit(f"{' '.join(command[2:])} failed:\n{errors.read().decode(errors='replace')}")
        return Run(seconds, usage.ru_utime + usage.ru_stime, peak_megabytes(usage), output.read())


def median_run(runs: int, module: str, *arguments: str | Path) -> Run:
    return sorted(run(module, *arguments) for _ in range(runs))[runs // 2]


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[str]], note: str) -> None:
    """Each row is shown as soon as it is measured, and filled up with empty cells."""
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n|---|{'---:|' * (len(header) - 1)}", flush=True)
    for row in rows:
        print(f"| {' | '.join([*row, *[''] * (len(header) - len(row))])} |", flush=True)
    print(f"\n{note}", flush=True)
