"""`kg search`."""

from pathlib import Path

import click

from kg.cli.options import graph_option
from kg.cli.terminal import paper_line, say, say_json
from kg.phrasing import counted


@click.command()
@click.argument("words", nargs=-1, required=True)
@graph_option
@click.option(
    "--top",
    type=click.IntRange(0),
    default=10,
    metavar="N",
    show_default=True,
    help="How many of each to list; 0 for all.",
)
@click.option("--json", "as_json", is_flag=True, help="One JSON object a line.")
def search(words: tuple[str, ...], graph: Path, top: int, as_json: bool) -> None:
    """Find papers and entities by their words.

    Entities are found by any of their names. Papers are found by their title, entities, authors,
    abstract, id, DOI or URL. Case, accents and plurals do not matter.
    """
    from kg import Graph

    text = " ".join(words)
    hits = Graph(graph).search(text)
    if not hits:
        say(f"No paper or entity has all the words of {text!r}.", err=True)
    entities = [hit for hit in hits if hit.kind != "paper"]
    papers = [hit for hit in hits if hit.kind == "paper"]
    for noun, found in (("entity", entities), ("paper", papers)):
        shown = found[: top or None]
        if found and not as_json:
            say(counted(len(found), noun) + (f", the first {top}:" if shown != found else ":"), bold=True)
        for hit in shown:
            if as_json:
                say_json(hit)
            elif hit.kind == "paper":
                say(f"  {paper_line(hit.label, hit.venue, hit.year, hit.id)}")
            else:
                say(f"  {hit.label} ({hit.kind}, {counted(hit.papers or 0, 'paper')})  [{hit.id}]")
