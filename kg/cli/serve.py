"""`kg serve`: the explorer and a SPARQL endpoint, for this machine alone."""

from pathlib import Path

import click

from kg.cli.options import graph_option, timeout_option
from kg.cli.terminal import say


@click.command()
@graph_option
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes any free port."
)
@timeout_option
@click.option("--open", "open_browser", is_flag=True, help="Open the explorer in a browser.")
def serve(graph: Path, port: int, timeout: float, open_browser: bool) -> None:
    """Serve the explorer and a SPARQL endpoint on 127.0.0.1.

    The server is read-only, and picks up a rebuild of the graph without a restart.
    """
    from kg.serve import Server

    server = Server(graph, port, timeout)
    say(f"Explorer: {server.url}\nSPARQL:   {server.url}sparql")
    say("Stop with Ctrl-C.", err=True, dim=True)
    if open_browser:
        click.launch(server.url)
    server.run()
