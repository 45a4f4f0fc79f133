"""Measure a build, the queries and the page, and print Markdown tables.

    python -m benchmarks PAPERS... [--keep DIR]
    python -m benchmarks --graph DIR

Run it from the repository on an idle Linux or macOS machine, with the `dev` extra installed.
The floor's model is downloaded once from Hugging Face.
"""

import argparse
import platform
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.building import report_build
from benchmarks.measuring import cores
from benchmarks.queries import report_queries

PARTS = ("queries", "page")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("papers", nargs="*", type=Path, help="what `kg build` is given")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="build the graph in this new folder")
    parser.add_argument("--graph", type=Path, metavar="DIR", help="build nothing, and measure this graph")
    parser.add_argument("--skip", action="append", default=[], choices=(*PARTS, "rdflib"), help="repeatable")
    parser.add_argument("--runs", type=int, default=3, help="short work is shown as the median of this many")
    arguments = parser.parse_args()
    if bool(arguments.papers) == bool(arguments.graph) or (arguments.graph and arguments.keep):
        parser.error("give either PAPERS, perhaps with --keep, or --graph")
    if arguments.keep and arguments.keep.exists():
        parser.error(f"{arguments.keep} exists, and a build is measured from nothing")
    if arguments.graph and not (arguments.graph / "graph.ttl").is_file():
        parser.error(f"{arguments.graph} holds no graph")
    if arguments.runs < 1:
        parser.error("--runs must be at least 1")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    print(f"{platform.system()} on {platform.machine()}, {cores()} cores, Python {platform.python_version()}")
    with TemporaryDirectory() as scratch:
        graph = arguments.graph or arguments.keep or Path(scratch, "graph")
        if arguments.papers:
            report_build(arguments.papers, graph, Path(scratch), arguments.runs)
        if "queries" not in arguments.skip:
            report_queries(graph, arguments.runs, with_rdflib="rdflib" not in arguments.skip)
        if "page" not in arguments.skip:
            print("\n### The page\n", flush=True)
            explorer = Path(__file__).with_name("explorer.py").resolve()
            command = [sys.executable, str(explorer), "index.html", f"--runs={arguments.runs}"]
            sys.exit(subprocess.run(command, cwd=graph).returncode)


if __name__ == "__main__":
    main()
