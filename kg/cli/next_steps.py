"""Commands to try next, written so that they can be pasted as they stand."""

import os
import re
import shlex
from pathlib import Path
from typing import TYPE_CHECKING

from kg.cli.terminal import say
from kg.filenames import PAGE, default_graph

if TYPE_CHECKING:
    from kg import Report


def print_next_steps(report: "Report", graph: Path) -> None:
    """Commands that work on this graph as they stand."""
    where = graph_argument(graph)
    steps = {f"kg view{where}": f"explore it in a browser ({graph / PAGE})"}
    if name := report.totals.commonest:
        steps[f"kg show {quoted(name)}{where}"] = "its papers, each with the sentence that says so"
    if report.added and report.totals.papers > 1 and not report.added[0].startswith("-"):
        steps[f"kg related {quoted(report.added[0])}{where}"] = "the nearest papers, and why"
    steps[f"kg query --list{where}"] = "ready-made SPARQL questions"
    say("\nTry next:")
    for command, purpose in steps.items():
        say(f"  {command:<{max(map(len, steps))}}  # {purpose}")


def graph_argument(graph: Path) -> str:
    """What a suggested command needs to find this graph: nothing, if it is the default one."""
    is_default = graph.expanduser().absolute() == Path(default_graph()).expanduser().absolute()
    return "" if is_default else f" -g {quoted(os.fspath(graph))}"


def quoted(text: str) -> str:
    """Double quotes work in every shell, as long as nothing inside them is special to one."""
    for_posix = shlex.quote(text)
    return f'"{text}"' if for_posix != text and re.fullmatch(r"[\w ./:()+-]+", text) else for_posix
