"""Options that several commands share."""

from pathlib import Path

import click

from kg import DEFAULT_GRAPH, GRAPH_VARIABLE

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
