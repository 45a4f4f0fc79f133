"""`kg related`."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import click

from kg.cli.options import graph_option
from kg.cli.terminal import paper_line, say, say_json
from kg.errors import InputError

if TYPE_CHECKING:
    from collections.abc import Sequence

    from kg import KnowledgeGraph, Paper, Related, Reviewer

#: Far more than any draft may have, and little enough to refuse an endless stream at once.
MOST_DRAFT_BYTES = 1 << 20
#: Under each reviewer in the terminal. JSON lists them all.
PAPERS_SHOWN = 3


@click.command()
@click.argument("references", metavar="[PAPER]...", nargs=-1)
@graph_option
@click.option(
    "--top", type=click.IntRange(1), default=10, metavar="N", show_default=True, help="How many papers."
)
@click.option("--text", metavar="TEXT", help="A draft that is not in the graph; - reads standard input.")
@click.option("--text-file", type=click.File("rb"), metavar="FILE", help="A draft in a UTF-8 text file.")
@click.option(
    "--reviewers", type=click.IntRange(1), metavar="N", help="Also suggest N authors of the nearest papers."
)
@click.option(
    "--author",
    "authors",
    multiple=True,
    metavar="NAME",
    help="An author of the draft. They and their co-authors are no reviewers. Can be repeated.",
)
@click.option("--json", "as_json", is_flag=True, help="One JSON object for each PAPER, on one line.")
@click.option("--bibtex", is_flag=True, help="The related papers as BibTeX.")
def related(
    references: tuple[str, ...],
    graph: Path,
    top: int,
    text: str | None,
    text_file: BinaryIO | None,
    reviewers: int | None,
    authors: tuple[str, ...],
    as_json: bool,
    bibtex: bool,
) -> None:
    """List the nearest papers, and what they share.

    PAPER is an id, DOI, URL or title. For a draft, give its title and abstract with --text or --text-file.
    """
    if [bool(references), text is not None, text_file is not None].count(True) != 1:
        raise click.UsageError("Give one of: PAPER, --text or --text-file.")
    if bibtex and (as_json or reviewers):
        raise click.UsageError("--bibtex goes with neither --json nor --reviewers.")
    if authors and not reviewers:
        raise click.UsageError("--author only matters with --reviewers N.")

    from kg import Graph

    source = Graph(graph)
    if text_file or text == "-":
        text = _read_draft(text_file or sys.stdin.buffer)
    papers: list[Paper | None] = [*map(source.paper, references)] or [None]
    records = source.records
    if bibtex:
        ids = [near.id for paper in papers for near in source.related(paper, text=text, top=top)]
        say(source.to_bibtex(ids).rstrip())
        return
    for number, paper in enumerate(papers):
        nearest = source.related(paper, text=text, top=top)
        people = source.reviewers(paper, text=text, authors=authors, top=reviewers) if reviewers else None
        if as_json:
            row = {"id": paper and paper.id, "related": [*nearest]}
            say_json(row if people is None else row | {"reviewers": [*people]})
            continue
        if number:
            say()
        _show_papers(paper, nearest, records)
        if people is not None:
            _show_reviewers(people, records)


def _read_draft(file: BinaryIO) -> str:
    content = file.read(MOST_DRAFT_BYTES)
    try:
        # What was cut off is refused for its length, even if the cut went through a character.
        return content.decode("utf-8-sig", "strict" if len(content) < MOST_DRAFT_BYTES else "replace")
    except UnicodeDecodeError as error:
        raise InputError("The draft is not UTF-8 text. Give its title and abstract as plain text.") from error


def _show_papers(paper: Paper | None, nearest: Sequence[Related], graph: KnowledgeGraph) -> None:
    say(f"Nearest to {f'{paper.title}  [{paper.id}]' if paper else 'the draft'}", bold=True)
    if not nearest:
        say("  No other paper in this graph is like it.")
    for near in nearest:
        other = graph.papers[near.id]
        say(f"  {near.score:.2f}  {paper_line(other.title, other.venue, other.year, other.id)}")
        shared = ", ".join(near.shared)
        say(f"        shares {shared}" if shared else "        only the wording is close", dim=True)


def _show_reviewers(people: Sequence[Reviewer], graph: KnowledgeGraph) -> None:
    say("\nPossible reviewers (not the authors, nor their co-authors in this graph)", bold=True)
    if not people:
        say("  None: the nearest papers name no other authors.")
    for person in people:
        say(f"  {person.score:.2f}  {person.name}  {person.identifier}".rstrip())
        for id in person.papers[:PAPERS_SHOWN]:
            say(f"        {graph.papers[id].title}  [{id}]", dim=True)
        if len(person.papers) > PAPERS_SHOWN:
            say(f"        and {len(person.papers) - PAPERS_SHOWN} more", dim=True)
