"""`kg remove`."""

from pathlib import Path

import click

from kg.cli.options import graph_option
from kg.cli.progress import progress_display
from kg.cli.summary import print_summary
from kg.cli.terminal import say


@click.command()
@click.argument("papers", nargs=-1, required=True, metavar="PAPER...")
@graph_option
def remove(papers: tuple[str, ...], graph: Path) -> None:
    """Take papers out, with whatever only they supported.

    PAPER is an id, DOI, URL or title. If one is not found, none is removed.
    """
    from kg import Graph

    with progress_display() as progress:
        report = Graph(graph).remove(*papers, progress=progress)
    for id in report.removed:
        say(f"Removed {id}")
    print_summary(report, graph)
