"""`kg demo`."""

from pathlib import Path

import click

from kg.cli.next_steps import print_next_steps
from kg.cli.progress import progress_display
from kg.cli.summary import print_summary
from kg.cli.terminal import say


@click.command()
# Not the shared option: $KG_GRAPH names the user's own graph, which the sample must not be mixed into.
@click.option(
    "-g",
    "--graph",
    type=click.Path(path_type=Path),
    metavar="DIR",
    default="exports/demo",
    show_default=True,
    help="The folder to build it in.",
)
def demo(graph: Path) -> None:
    """Build a sample graph of 60 well-known papers."""
    import kg

    with progress_display() as progress:
        report = kg.build(kg.SAMPLE_PAPERS, graph, progress=progress).report
    assert report
    print_summary(report, graph)
    say("The papers are real. Their abstracts are summaries written for this sample, not the authors' words.")
    print_next_steps(report, graph)
    say("\nFor your own papers: kg build FILE_OR_FOLDER")
