"""`kg export`."""

from pathlib import Path

import click

from kg.cli.options import graph_option
from kg.cli.terminal import say
from kg.errors import ExportError, NotFoundError


@click.command()
@graph_option
@click.option("-f", "--format", metavar="F", help="One of the formats above.  [default: from the extension]")
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(path_type=Path, allow_dash=True),
    metavar="PATH",
    help="The file to write (a folder for neo4j); - for standard output.",
)
@click.option(
    "--paper", "references", multiple=True, metavar="PAPER", help="List this paper. Can be repeated."
)
@click.option(
    "--about",
    multiple=True,
    metavar="ENTITY",
    help="List the papers on this entity or its subtopics. If repeated, they must be on all.",
)
@click.option(
    "--top", type=click.IntRange(1), metavar="N", help="With --about: only the N papers most focused on it."
)
def export(
    graph: Path,
    format: str | None,
    output: Path,
    references: tuple[str, ...],
    about: tuple[str, ...],
    top: int | None,
) -> None:
    """Write the graph in another format.

    \b
    turtle, ntriples, jsonld  all triples, with their evidence
    graphml, gexf             a network with positions and themes, for Gephi
    neo4j                     a folder with nodes.csv and edges.csv
    csv, xlsx                 a table with a row for each paper
    bibtex                    a bibliography

    The table and BibTeX list every paper, unless --paper or --about chooses some.
    """
    from kg import Graph
    from kg.export import EXPORT_FORMATS, format_for

    try:
        format = format_for(format, output)
    except ExportError as error:
        raise click.UsageError(str(error)) from error
    if str(output) == "-" and EXPORT_FORMATS[format].files:
        raise click.UsageError(f"The {format} export is a folder. Give its path with -o.")
    if top and not about:
        raise click.UsageError("--top chooses among the papers on a topic. Name one with --about.")
    source = Graph(graph)
    on_topic = [paper.id for paper in source.papers_about(*about)] if about else []
    if about and not on_topic:
        names = " and ".join(map(repr, about))
        raise NotFoundError(f"No paper is about {names}, so nothing was written. Try `kg show` on a name.")
    papers = [*references, *on_topic[:top]] or None
    if str(output) != "-":
        say(f"Wrote {' and '.join(map(str, source.export(format, output, papers=papers)))}.", err=True)
        return

    from shutil import copyfileobj
    from tempfile import TemporaryDirectory

    with TemporaryDirectory(prefix="paperkg-") as aside:
        [written] = source.export(format, Path(aside, "export"), papers=papers)
        with written.open("rb") as file:
            copyfileobj(file, click.open_file("-", "wb"))
