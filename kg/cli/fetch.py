"""`kg fetch`: saves papers from a public API to a file that `kg build` reads."""

import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from kg.cli.next_steps import graph_argument, quoted
from kg.cli.options import graph_option
from kg.cli.terminal import say
from kg.errors import FetchError
from kg.phrasing import counted

if TYPE_CHECKING:
    from kg.fetch.client import Page
    from kg.fetch.saving import Tally

#: Enough for a survey, and a few requests at any service.
DEFAULT_LIMIT = 200


def _options(file: str, limit: int | None = DEFAULT_LIMIT) -> Callable[[Any], Any]:
    """The options that every service has."""
    options = (
        graph_option,  # only for the `kg build` that is suggested at the end
        click.option("--api-url", metavar="URL", help="Ask this address in place of the service's own."),
        click.option(
            "--limit",
            type=click.IntRange(min=1),
            default=limit,
            show_default=True,
            metavar="N",
            help="The most papers to ask for.",
        ),
        click.option(
            "-o",
            "--output",
            type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
            default=file,
            show_default=True,
            help="The JSON Lines file to add to; - for standard output.",
        ),
    )

    def decorate(command: Any) -> Any:
        for option in options:
            command = option(command)
        return command

    return decorate


@click.group()
def fetch() -> None:
    """Save papers from a public API to a file that `kg build` reads."""


@fetch.command("arxiv")
@click.argument("query", nargs=-1, required=True)
@click.option("--newest", is_flag=True, help="The newest papers, not the most relevant.")
@_options("arxiv.jsonl")
def from_arxiv(
    query: tuple[str, ...], newest: bool, output: Path, limit: int, api_url: str | None, graph: Path
) -> None:
    """Search arXiv, or get papers by id.

    QUERY is words, a query such as 'cat:cs.LG AND ti:diffusion', or ids and links.
    """
    from kg.fetch import arxiv
    from kg.fetch.client import Client

    with Client(arxiv.SERVICE, api_url) as client:
        ids = arxiv.ids_in(query)
        _save(
            arxiv.by_ids(client, ids) if ids else arxiv.search(client, " ".join(query), limit, newest=newest),
            output,
            graph,
        )


@fetch.command("openalex")
@click.argument("query", nargs=-1)
@click.option("--filter", metavar="FILTER", help="An OpenAlex filter, such as publication_year:2024.")
@_options("openalex.jsonl")
def from_openalex(
    query: tuple[str, ...], filter: str | None, output: Path, limit: int, api_url: str | None, graph: Path
) -> None:
    """Search OpenAlex. The key comes from OPENALEX_API_KEY."""
    from kg.fetch import openalex
    from kg.fetch.client import Client

    if not (query or filter):
        raise click.UsageError("Give words to search for, or --filter.")
    with Client(openalex.SERVICE, api_url) as client:
        _save(openalex.search(client, " ".join(query), limit, filter=filter), output, graph)


@fetch.command("semantic-scholar")
@click.argument("query", nargs=-1, required=True)
@click.option("--year", metavar="YEARS", help="Such as 2024, 2020-2024 or 2020-.")
@click.option("--venue", metavar="NAMES", help="Venues, separated by commas.")
@_options("semantic-scholar.jsonl")
def from_semantic_scholar(
    query: tuple[str, ...],
    year: str | None,
    venue: str | None,
    output: Path,
    limit: int,
    api_url: str | None,
    graph: Path,
) -> None:
    """Search Semantic Scholar. The key comes from S2_API_KEY."""
    from kg.fetch import semantic_scholar
    from kg.fetch.client import Client

    with Client(semantic_scholar.SERVICE, api_url) as client:
        _save(semantic_scholar.search(client, " ".join(query), limit, year=year, venue=venue), output, graph)


@fetch.command("openreview")
@click.argument("venue")
@click.option("--v1", is_flag=True, help="Ask the older API, which has most venues before 2024.")
@_options("openreview.jsonl", limit=None)
def from_openreview(
    venue: str, v1: bool, output: Path, limit: int | None, api_url: str | None, graph: Path
) -> None:
    """Get a venue's accepted papers. The token comes from OPENREVIEW_TOKEN.

    VENUE is an id such as ICLR.cc/2024/Conference. For all submissions give their invitation,
    such as ICLR.cc/2024/Conference/-/Submission.
    """
    from kg.fetch import openreview
    from kg.fetch.client import Client

    with Client(openreview.SERVICE_V1 if v1 else openreview.SERVICE, api_url) as client:
        pages = openreview.venue(client, venue, limit or sys.maxsize)
        _save(pages, output, graph, advice="Check the venue's id; one from before 2024 may need --v1.")


def _save(
    pages: Iterator["Page"], output: Path, graph: Path, advice: str = "Try other words, or fewer."
) -> None:
    from rich.console import Console
    from rich.progress import Progress, SpinnerColumn

    from kg.fetch.saving import Tally, save

    path = None if str(output) == "-" else output
    tally, console = Tally(), Console(stderr=True)
    progress = Progress(
        SpinnerColumn(),
        "Fetched {task.completed:,} papers",
        console=console,
        transient=True,
        redirect_stdout=False,
        disable=not console.is_terminal,
    )
    try:
        with progress:
            task = progress.add_task("", total=None)
            for tally in save(pages, path):
                progress.update(task, completed=tally.received)
    except (FetchError, KeyboardInterrupt):
        if path and tally.saved:
            say(f"Kept {counted(tally.saved, 'paper')} in {path}. The same command adds the rest.", err=True)
        raise
    if not (tally.saved or tally.already_there):
        raise FetchError(f"No papers found. {advice}")
    _report(tally, path, graph)


def _report(tally: "Tally", path: Path | None, graph: Path) -> None:
    notes = [f"Saved {counted(tally.saved, 'paper')}{f' to {path}' if path else ''}"]
    if tally.without_abstract:
        notes.append(f"{tally.without_abstract:,} without an abstract")
    if tally.already_there:
        notes.append(f"{tally.already_there:,} already there")
    say("; ".join(notes) + ".", err=path is None)
    if tally.total and tally.total > tally.received:
        say(f"{tally.total:,} match in all; a higher --limit gets more.", err=True)
    if path:
        say(f"Next: kg build {quoted(str(path))}{graph_argument(graph)}", err=True)
