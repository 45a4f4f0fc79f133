import os
import subprocess
import sys
from pathlib import Path

import pytest

import kg
from kg.query import packaged_queries

ROOT = Path(__file__).parents[2]
pytestmark = pytest.mark.skipif(not hasattr(os, "wait4"), reason="the benchmarks need Linux or macOS")


def benchmarks(*arguments, **variables):
    command = [sys.executable, "-m", "benchmarks", "--runs=1", *arguments]
    return subprocess.run(command, cwd=ROOT, env=os.environ | variables, capture_output=True, text=True)


def test_one_command_measures_a_build_and_its_queries_and_keeps_the_graph(tmp_path):
    papers, graph = tmp_path / "papers.jsonl", tmp_path / "graph"
    papers.write_bytes(b"\n".join((ROOT / "kg/sample/papers.jsonl").read_bytes().splitlines()[:14]))
    offline = {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path / "empty")}
    result = benchmarks(papers, "--keep", graph, "--skip=page", **offline)
    assert result.returncode == 0, result.stderr
    rows = (line.strip("| ").split(" | ") for line in result.stdout.splitlines() if line.startswith("| "))
    cells = {name: values for name, *values in rows}
    for name in ("Extracting", "Linking", "**whole process**", "adding 10 papers", "`kg --help`"):
        assert float(cells[name][1]) >= 0
    assert cells["floor: one int8 MiniLM-L6 pass"] == ["not downloaded"]
    assert {cells[name][-1] for name in (*packaged_queries(), "a query of your own")} == {"yes"}
    assert len(kg.Graph(graph).papers) == 14


def test_the_page_of_an_existing_graph_is_measured_without_a_build(demo_graph):
    result = benchmarks("--graph", demo_graph, "--skip=queries")
    assert result.returncode == 0, result.stderr
    assert "| index.html |" in result.stdout
    assert "Building" not in result.stdout


def test_a_build_is_never_measured_into_an_existing_folder(tmp_path):
    result = benchmarks("papers.jsonl", "--keep", tmp_path)
    assert result.returncode == 2
    assert "exists" in result.stderr
