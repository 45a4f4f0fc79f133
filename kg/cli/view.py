"""`kg view`."""

from pathlib import Path

import click

from kg.cli.options import graph_option
from kg.cli.terminal import say
from kg.errors import InputError


def _open(page: Path) -> None:
    import webbrowser

    address = page.absolute().as_uri()
    say(address)
    if not webbrowser.open(address):
        say("No browser could be started here. Open that address in one.", err=True)


@click.command()
@graph_option
@click.argument("names", nargs=-1, metavar="[NAME]...")
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path, dir_okay=False, allow_dash=True),
    metavar="FILE",
    help="Write the page to this file, and open nothing; - for standard output.",
)
def view(graph: Path, names: tuple[str, ...], output: Path | None) -> None:
    """Open the explorer, or a network around some papers or entities.

    A NAME is any name of an entity, or a paper's id, DOI, URL or title. Each page is one file that needs
    no network, so it can be mailed or put on a web site.
    """
    from tempfile import NamedTemporaryFile

    from kg import Graph

    source = Graph(graph)
    if not names and output is None:
        return _open(source.page_path)
    if output and output.resolve().parent == source.path.resolve() and output.suffix != ".html":
        raise InputError(f"{output} could replace a file of the graph. Give a name that ends in .html.")
    if output and output.resolve() == source.page_path.resolve():
        raise InputError(f"{output} is the graph's own explorer. Write to another file.")
    page = source.network(*names).html.encode() if names else source.page_path.read_bytes()
    if output is None:
        # The browser reads it after this process has ended, so it has to stay.
        with NamedTemporaryFile(prefix="paperkg-", suffix=".html", delete=False) as file:
            file.write(page)
        return _open(Path(file.name))
    with click.open_file(output, "wb") as target:
        target.write(page)
    if str(output) != "-":
        say(f"Wrote {output}.", err=True)
    return None
