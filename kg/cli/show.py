"""`kg show`."""

from __future__ import annotations

import shutil
import sys
import textwrap
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

import click

from kg.cli.options import graph_option
from kg.cli.terminal import say, say_json
from kg.phrasing import counted

if TYPE_CHECKING:
    from kg import EntityProfile, Evidence, PaperProfile

#: Longer lines are hard to read, however wide the terminal.
WIDEST = 110
#: Enough to point the way; `kg related` lists more, with reasons.
RELATED_SHOWN = 5


@click.command()
@click.argument("name", nargs=-1, required=True)
@graph_option
@click.option(
    "--top",
    type=click.IntRange(0),
    default=20,
    metavar="N",
    show_default=True,
    help="How many of an entity's papers to list for each role; 0 for all.",
)
@click.option("--json", "as_json", is_flag=True, help="One JSON object a line, with nothing left out.")
def show(name: tuple[str, ...], graph: Path, top: int, as_json: bool) -> None:
    """Print a paper or an entity with its edges and evidence.

    NAME is a paper's id, DOI, URL or title, or any name of an entity. If several go by it, all are shown.
    """
    from kg import Graph, PaperProfile

    for number, profile in enumerate(Graph(graph).show(" ".join(name))):
        if as_json:
            say_json(profile)
            continue
        if number:
            say()
        if isinstance(profile, PaperProfile):
            _print_paper(profile)
        else:
            _print_entity(profile, top)


def _print_paper(paper: PaperProfile) -> None:
    say(paper.title + (" (made-up title)" if paper.title_is_made_up else ""), bold=True)
    _fact("id", [paper.id])
    _fact("also", paper.other_ids)
    _fact("authors", paper.authors)
    _fact("published", [paper.venue, paper.year], ", ")
    _fact("link", [paper.url])
    _fact("doi", [paper.doi])
    _fact("code", paper.code_urls)
    _fact("themes", paper.themes)
    for name, values in paper.fields.items():
        _fact(name, values)
    _fact("contribution", [paper.contribution])
    _fact("result", [paper.result])
    _fact("builds on", paper.builds_on)
    _fact("built on by", paper.built_on_by)
    say()
    _paragraph(paper.abstract or "No abstract was given.", "")
    for role, edges in groupby(paper.edges, lambda edge: edge.role):
        say(f"\n{role}", bold=True)
        for sentence, together in _by_sentence(edges, paper.abstract).items():
            for edge in together:
                say(f"  {edge.label} ({edge.type}, {_sureness(edge)})")
            _quote(sentence)
    if paper.related:
        say("\nrelated", bold=True)
    for other in paper.related[:RELATED_SHOWN]:
        say(f"  {other.title}  [{other.id}]")


def _print_entity(entity: EntityProfile, top: int) -> None:
    say(f"{entity.label} ({entity.type}, {counted(len(entity.edges), 'paper')})", bold=True)
    _fact("id", [entity.id])
    _fact("also called", entity.other_names)
    _fact("broader", entity.broader)
    more = len(entity.narrower[top:]) if top else 0
    _fact("narrower", [*entity.narrower[: top or None], f"and {more:,} more" if more else ""])
    _fact("probably introduced in", [entity.introduced_in])
    for role, group in groupby(entity.edges, lambda edge: edge.role):
        edges = list(group)
        say(f"\n{role} ({len(edges):,})", bold=True)
        for edge in edges[: top or None]:
            say(f"  {edge.title} ({f'{edge.year}, ' if edge.year else ''}{_sureness(edge)})  [{edge.paper}]")
            _quote(edge.sentence)
        if top and len(edges) > top:
            say(f"  and {len(edges) - top:,} more; --top 0 lists all")


def _by_sentence(edges: Iterable[Evidence], abstract: str) -> dict[str, list[Evidence]]:
    """Edges under their sentence, in reading order, so that no sentence is printed twice for one role."""
    sentences: dict[str, list[Evidence]] = {}
    for edge in sorted(edges, key=lambda edge: abstract.find(edge.sentence)):
        sentences.setdefault(edge.sentence, []).append(edge)
    return sentences


def _sureness(edge: Evidence) -> str:
    return "corrected" if edge.corrected else f"{edge.confidence:.2f}"


def _fact(name: str, values: Iterable[object], separator: str = "; ") -> None:
    if text := separator.join(str(value) for value in values if value not in (None, "")):
        _paragraph(f"{name}: {text}", "  ", "    ")


def _quote(sentence: str) -> None:
    if sentence:
        _paragraph(f'"{sentence}"', "      ", "       ", dim=True)


def _paragraph(text: str, first: str, later: str = "", *, dim: bool = False) -> None:
    """Wrapped on a terminal, and on one line anywhere else, where it may be searched."""
    width = min(shutil.get_terminal_size().columns, WIDEST) if sys.stdout.isatty() else sys.maxsize
    wrapper = textwrap.TextWrapper(width, first, later, break_long_words=False, break_on_hyphens=False)
    say(wrapper.fill(text), dim=dim)
