"""Options that several commands share."""

from pathlib import Path

import click

from kg.filenames import DEFAULT_GRAPH, GRAPH_VARIABLE

#: Gives the command a parameter `graph: Path`.
graph_option = click.option(
    "-g",
    "--graph",
    type=click.Path(path_type=Path),
    metavar="DIR",
    default=DEFAULT_GRAPH,
    envvar=GRAPH_VARIABLE,
    help=f"The graph's folder.  [default: ${GRAPH_VARIABLE}, else {DEFAULT_GRAPH}]",
)

#: Gives the command a parameter `timeout: float`.
timeout_option = click.option(
    "--timeout",
    type=click.FloatRange(min=0),
    default=30,
    show_default=True,
    metavar="SECONDS",
    help="Stop a query after this long; 0 never stops it.",
)
