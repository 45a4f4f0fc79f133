"""The closing words of a command that changed a graph."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from kg.cli.terminal import say
from kg.phrasing import counted

if TYPE_CHECKING:
    from kg import Paper, Report

#: Every broken record is a paper that the user may miss, so many are listed before the rest are counted.
MOST_BROKEN_LISTED = 200
MOST_PASSED_OVER_LISTED = 30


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


def print_published_columns(papers: Iterable["Paper"]) -> None:
    """Whoever leaves out abstracts means to publish, and a reference manager's export has their own notes."""
    if columns := sorted({name for paper in papers for name, _ in paper.fields}):
        say(f"The files to publish still hold these columns: {', '.join(columns)}.", err=True)
        say("To keep one private, take it out of your file and build into a new folder.", err=True)


def _listed(counts: dict[str, int], before: str, after: str = "") -> str:
    parts = [f"{number:,} {what}" for what, number in counts.items() if number]
    return f"{before}{', '.join(parts)}{after}" if parts else ""


def _list_problems(heading: str, problems: Sequence[object], most: int) -> None:
    for problem in problems[:most]:
        say(f"{heading}: {problem}", err=True)
    if len(problems) > most:
        say(
            f"{heading}: {len(problems) - most:,} more, listed in the report that kg.build returns.", err=True
        )
