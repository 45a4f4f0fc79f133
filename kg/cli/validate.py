"""`kg validate`: the graph against its SHACL shapes."""

from itertools import groupby
from pathlib import Path

import click

from kg.cli.options import graph_option
from kg.cli.terminal import say

#: Enough to see a pattern. One lost file breaks a rule thousands of times.
_NODES_SHOWN = 3


@click.command()
@graph_option
@click.option("--all", "show_all", is_flag=True, help="Name every node that breaks a rule.")
def validate(graph: Path, show_all: bool) -> None:
    """Check the graph's Turtle against the SHACL shapes.

    Exits with status 1 if a rule is broken. -g may also name a bare .ttl file.
    """
    from kg import Graph

    to_check = Graph(graph)
    say("Checking the Turtle. This takes a few seconds for each thousand papers.", err=True, dim=True)
    validation = to_check.validate()
    if validation.conforms:
        say(f"The graph conforms to its shapes: {validation.triples:,} triples checked.")
        return
    for message, violations in groupby(validation.violations, key=lambda violation: violation.message):
        nodes = [violation.node for violation in violations]
        say(f"{message} ({len(nodes):,})", bold=True)
        for node in nodes if show_all else nodes[:_NODES_SHOWN]:
            say(f"  {node}")
        if len(nodes) > _NODES_SHOWN and not show_all:
            say(f"  and {len(nodes) - _NODES_SHOWN:,} more; --all names them", dim=True)
    raise click.ClickException(
        f"The graph breaks its shapes in {len(validation.violations):,} places. `kg build` writes it anew."
    )
