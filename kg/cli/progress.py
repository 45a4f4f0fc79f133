"""Showing a long build's progress on standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from kg.cli.terminal import say

#: A log gets a line for each so many papers: about one every half minute on a laptop.
PAPERS_A_LINE = 2000


@contextmanager
def progress_display() -> Iterator[Callable[[str, int, int | None], None]]:
    """A bar on a terminal, and an occasional line anywhere else."""
    if not sys.stderr.isatty():
        yield _log_line
        return
    from rich import progress as bars
    from rich.console import Console

    columns = (
        bars.SpinnerColumn(),
        bars.TextColumn("{task.description}"),
        bars.BarColumn(),
        bars.TextColumn("{task.fields[count]}"),
        bars.TimeRemainingColumn(),
    )
    with bars.Progress(
        *columns, console=Console(stderr=True), transient=True, refresh_per_second=5
    ) as display:
        tasks: dict[str, bars.TaskID] = {}

        def show(stage: str, done: int, total: int | None) -> None:
            if stage not in tasks:
                while tasks:
                    display.remove_task(tasks.popitem()[1])
                tasks[stage] = display.add_task(stage, total=total, count="")
            count = f"{done:,} of {total:,}" if total else f"{done:,}" if done else ""
            display.update(tasks[stage], completed=done, count=count)

        yield show


def _log_line(stage: str, done: int, total: int | None) -> None:
    if total and total >= PAPERS_A_LINE and done % PAPERS_A_LINE == 0:
        say(f"{stage}: {done:,} of {total:,} papers", err=True)
