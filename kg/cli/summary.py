"""The closing words of a command that changed a graph."""

import os
import re
import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from kg.cli.terminal import say

if TYPE_CHECKING:
    from kg.api.report import Report
    from kg.sources import Problem

#: Every broken record is a paper that the user may miss, so many are listed before the rest are counted.
MOST_BROKEN_LISTED = 200
MOST_PASSED_OVER_LISTED = 30


def counted(number: int, noun: str) -> str:
    """
    >>> counted(1, "entity"), counted(2260, "entity")
    ('1 entity', '2,260 entities')
    """
    return f"{number:,} {noun if number == 1 else re.sub('y$', 'ie', noun) + 's'}"


def print_summary(report: "Report", graph: Path) -> None:
    """Problems on standard error; what was read, what changed and what the graph holds on standard output."""
    _list_problems("Broken", report.broken, MOST_BROKEN_LISTED)
    _list_problems("Passed over", report.passed_over, MOST_PASSED_OVER_LISTED)
    if report.read:
        remarks = {
            "merged with another": report.duplicates,
            "with only a title": report.title_only,
            "with a made-up title": report.untitled,
        }
        left_out = {"broken": len(report.broken), "passed over": len(report.passed_over)}
        line = f"Read {counted(report.read, 'record')}{_listed(remarks, ': ')}."
        say(f"{line}{_listed(left_out, ' Left out: ', '.')}")
    changes = {"added": len(report.added), "changed": len(report.changed), "removed": len(report.removed)}
    if not report.rewritten:
        say("Nothing changed: the graph is up to date.")
    else:
        say(_listed(changes, "Papers: ", ".") or "No paper changed; the graph's files were written again.")
    totals = report.totals
    found = counted(sum(totals.entities.values()), "entity")
    size = f"{counted(totals.papers, 'paper')}, {found}, {counted(totals.edges, 'edge')}"
    say(f"{graph} holds {size} and {counted(totals.themes, 'theme')}.", bold=True)
    if totals.edges:
        say("  " + ", ".join(counted(number, type) for type, number in totals.entities.items()))


def print_next_steps(report: "Report", graph: Path) -> None:
    """Commands that work on this graph as they stand."""
    from kg.folder.layout import Folder

    where = "" if Folder(graph).path == Folder().path else f" -g {_quoted(os.fspath(graph))}"
    steps = {f"kg view{where}": f"explore it in a browser ({graph / 'index.html'})"}
    if name := report.totals.commonest:
        steps[f"kg show {_quoted(name)}{where}"] = "its papers, each with the sentence that says so"
    if report.added and report.totals.papers > 1 and not report.added[0].startswith("-"):
        steps[f"kg related {_quoted(report.added[0])}{where}"] = "the nearest papers, and why"
    steps[f"kg query --list{where}"] = "ready-made SPARQL questions"
    say("\nTry next:")
    for command, purpose in steps.items():
        say(f"  {command:<{max(map(len, steps))}}  # {purpose}")


def _quoted(text: str) -> str:
    """Double quotes work in every shell, as long as nothing inside them is special to one."""
    quoted = shlex.quote(text)
    return f'"{text}"' if quoted != text and re.fullmatch(r"[\w ./:()+-]+", text) else quoted


def _listed(counts: dict[str, int], before: str, after: str = "") -> str:
    parts = [f"{number:,} {what}" for what, number in counts.items() if number]
    return f"{before}{', '.join(parts)}{after}" if parts else ""


def _list_problems(heading: str, problems: Sequence["Problem"], most: int) -> None:
    for problem in problems[:most]:
        say(f"{heading}: {problem}", err=True)
    if len(problems) > most:
        say(
            f"{heading}: {len(problems) - most:,} more, listed in the report that kg.build returns.", err=True
        )
