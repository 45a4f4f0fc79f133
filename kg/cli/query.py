"""`kg query`: SPARQL, or a packaged query, over a graph."""

from __future__ import annotations

import shutil
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from kg.cli.options import graph_option, timeout_option
from kg.cli.terminal import printable, say
from kg.phrasing import counted

if TYPE_CHECKING:
    from kg import QueryResult

FORMATS = ("table", "json", "csv", "tsv", "xml", "turtle", "ntriples")


def _name_and_value(_: click.Context, __: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    values: dict[str, str] = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        name = name.strip().lstrip("?$")
        if not (name and equals):
            raise click.BadParameter(f"{pair!r} is not NAME=VALUE, as in -p topic=LoRA.")
        if name in values:
            raise click.BadParameter(f"{name!r} is given twice. A parameter has one value.")
        values[name] = value
    return values


@click.command()
@click.argument("text", metavar="QUERY", required=False)
@graph_option
@click.option(
    "-p",
    "--param",
    "values",
    metavar="NAME=VALUE",
    multiple=True,
    callback=_name_and_value,
    help="Bind a parameter. An entity goes by any of its names.",
)
@click.option(
    "-f",
    "--format",
    type=click.Choice(FORMATS, case_sensitive=False),
    help="How to print the result.  [default: table, or turtle for CONSTRUCT and DESCRIBE]",
)
@timeout_option
@click.option("--list", "list_queries", is_flag=True, help="Name the packaged queries.")
@click.option("--show", metavar="NAME", help="Print a packaged query, to read or edit.")
def query(
    text: str | None,
    graph: Path,
    values: dict[str, str],
    format: str | None,
    timeout: float,
    list_queries: bool,
    show: str | None,
) -> None:
    """Run SPARQL over a graph.

    QUERY is SPARQL text, a .rq file, a packaged query's name, or - for standard input. The graph's
    prefixes are predeclared. -g may also name a bare .ttl file.

    \b
    kg query --list
    kg query papers-on-topic -p topic="diffusion models"
    kg query 'SELECT ?title { ?paper kg:uses/kg:name "LoRA" ; dcterms:title ?title }'
    """
    if [text is not None, list_queries, show is not None].count(True) != 1:
        raise click.UsageError("Give one of QUERY, --list or --show NAME.")
    if show is not None:
        from kg.query import read_query

        say(read_query(show).standalone.rstrip())
    elif text is None:
        _list_queries()
    else:
        if text == "-":
            text = sys.stdin.buffer.read().decode("utf-8-sig", errors="surrogateescape")
        _print(_answer(graph, text, values, timeout), format)


def _answer(graph: Path, text: str, values: dict[str, str], timeout: float) -> QueryResult:
    """`Graph.query`, except that its process is started first, to load while this one does."""
    from kg.query import Workers

    with Workers() as workers:
        workers.warm_up()
        from kg import Graph
        from kg.api.querying import answer
        from kg.query import Untyped

        parameters = {name: Untyped(value) for name, value in values.items()}
        return answer(Graph(graph), text, parameters, timeout, workers)


def _terminal_width() -> int | None:
    """None for a pipe, where a row stays on one line, unless $COLUMNS says otherwise."""
    return shutil.get_terminal_size((0, 0)).columns or None


def _list_queries() -> None:
    from kg.query import packaged_queries
    from kg.query.table import Table, text_table

    rows = [
        [name, " ".join(p.name if p.required else f"[{p.name}]" for p in query.parameters), query.description]
        for name, query in packaged_queries().items()
    ]
    say("\n".join(text_table(Table(["query", "parameters", "answers"], rows, []), _terminal_width())))


def _print(result: QueryResult, format: str | None) -> None:
    format = format or ("turtle" if result.form == "graph" else "table")
    if format != "table":
        data = result.serialize(format)
        if sys.stdout.isatty():
            say(data.decode().replace("\r\n", "\n").rstrip("\n"))
        else:
            click.echo(data, nl=bool(data) and not data.endswith(b"\n"))
    elif result.form == "ask":
        say("true" if result else "false")
    else:
        _print_table(result)


def _print_table(result: QueryResult) -> None:
    from kg.query.table import tabulate, text_table

    table = tabulate(result, printable)
    say("\n".join(text_table(table, _terminal_width())))
    for note in table.notes:
        say(f"Coverage: {note}.")
    remark = "" if table.rows else " Abstracts leave much unsaid, so this shows no gap."
    say(f"{counted(len(table.rows), 'row') if table.rows else 'No rows'}.{remark}", err=True, dim=True)
