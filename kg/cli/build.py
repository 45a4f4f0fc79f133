"""`kg build`."""

from pathlib import Path
from typing import Any

import click

from kg.cli.next_steps import print_next_steps
from kg.cli.options import graph_option
from kg.cli.progress import progress_display
from kg.cli.summary import print_published_columns, print_summary
from kg.errors import InputError


def _columns(ctx: click.Context, option: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    columns = {}
    for pair in pairs:
        part, _, column = pair.partition("=")
        if not part.strip() or not column:
            raise click.BadParameter(f"{pair!r} is not PART=COLUMN, as in abstract=Summary.")
        columns[part.strip().lower()] = column
    return columns


def _format(ctx: click.Context, option: click.Parameter, name: str | None) -> str | None:
    if name is None:
        return None
    from kg.sources import FORMATS

    return click.Choice(list(FORMATS), case_sensitive=False).convert(name, option, ctx)


def _setting(ctx: click.Context, option: click.Parameter, text: str | None) -> Any:
    """A value that no graph could take is wrong usage."""
    if text is None or text == "default":
        return text
    from kg.api.settings import checked_base_iri, checked_confidence

    try:
        if option.name == "base_iri":
            return checked_base_iri(text)
        return checked_confidence(click.FLOAT(text, option, ctx))
    except InputError as error:
        raise click.BadParameter(str(error)) from error


@click.command()
@click.argument("inputs", nargs=-1, metavar="[INPUT]...")
@graph_option
@click.option("--format", metavar="NAME", callback=_format, help="The inputs' format, if it is misjudged.")
@click.option(
    "--column",
    "columns",
    metavar="PART=COLUMN",
    multiple=True,
    callback=_columns,
    help="Which column holds what, as in abstract=Summary. Repeatable.",
)
@click.option("--strict", is_flag=True, help="Fail on a broken record, and change nothing.")
@click.option(
    "--base-iri", metavar="IRI", callback=_setting, help="Where the graph's IRIs begin. Remembered."
)
@click.option("--model", metavar="DIR", help="A model of your own. Remembered.")
@click.option(
    "--min-confidence", metavar="0..1", callback=_setting, help="Leave out less sure edges. Remembered."
)
@click.option(
    "--abstracts/--no-abstracts",
    default=None,
    help="Whether the Turtle, page and exports hold abstracts and their sentences. Remembered.",
)
@click.option("--relayout", is_flag=True, help="Draw the map afresh instead of keeping papers in place.")
@click.option(
    "--threads", type=click.IntRange(1, 1024), metavar="N", help="For the model.  [default: all cores]"
)
@click.option("--scheduler", metavar="ADDRESS", help="Run the model on this Dask scheduler's workers.")
def build(inputs: tuple[str, ...], graph: Path, **options: Any) -> None:
    """Add or update papers, and write the graph.

    INPUT is a file of papers in any usual format, a folder of them, or - for standard input. With no
    INPUT, the graph is rebuilt from what it holds, which applies its corrections.toml and new settings.

    The word `default`, as in `--model default`, makes the graph forget a remembered setting.
    """
    import kg

    with progress_display() as progress:
        built = kg.build(inputs or None, graph, progress=progress, **options)
    report = built.report
    assert report
    print_summary(report, graph)
    if options["abstracts"] is False:
        print_published_columns(built.papers)
    if report.added:
        print_next_steps(report, graph)
