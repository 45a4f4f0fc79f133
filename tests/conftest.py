"""What every test may ask for: the real command, the built sample, and the corpora if they are here."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[2] / "shared"


@pytest.fixture(autouse=True)
def plain_environment(monkeypatch):
    for name in ("KG_GRAPH", "COLUMNS"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(scope="session")
def shared():
    """The corpora beside the repository. They belong to their publishers, so they may be absent."""
    if not SHARED.is_dir():
        pytest.skip("needs ../shared")
    return SHARED


@pytest.fixture(scope="session")
def run_kg():
    """`run_kg(*args, env={...}, input=..., cwd=...)` runs `kg` as a process and returns how it ended."""

    def run(*args, env=None, timeout=300, **options):
        result = subprocess.run(
            [sys.executable, "-m", "kg", *map(str, args)],
            env=os.environ | {"PYTHONUTF8": "1"} | (env or {}),
            capture_output=True,
            encoding="utf-8",
            timeout=timeout,
            **options,
        )
        assert "Traceback" not in result.stderr, result.stderr
        return result

    return run


@pytest.fixture(scope="session")
def demo_graph(run_kg, tmp_path_factory):
    """The folder that `kg demo` builds. It is shared by all tests: copy it before changing it."""
    folder = tmp_path_factory.mktemp("demo") / "graph"
    result = run_kg("demo", "-g", folder)
    assert result.returncode == 0, result.stderr
    return folder


@pytest.fixture(scope="session")
def sample_rows():
    """The sample's papers as dicts."""
    from kg.sample import SAMPLE_PAPERS

    return [json.loads(line) for line in SAMPLE_PAPERS.read_bytes().splitlines()]


@pytest.fixture(scope="session")
def turtle_of():
    """`turtle_of(folder)` gives the bytes of both Turtle files."""
    return lambda folder: [Path(folder, name).read_bytes() for name in ("graph.ttl", "evidence.ttl")]


@pytest.fixture(scope="session")
def _small_graph(sample_rows, tmp_path_factory):
    import kg

    return kg.build(sample_rows[:8], tmp_path_factory.mktemp("small") / "graph").path


@pytest.fixture
def small_graph(_small_graph, tmp_path):
    """The folder of a graph of the sample's first eight papers, for one test to change as it likes."""
    return shutil.copytree(_small_graph, tmp_path / "graph")


@pytest.fixture
def write_papers(tmp_path):
    """`write_papers(rows, name)` writes JSON Lines into the test's folder and returns the path."""

    def write(rows, name="papers.jsonl"):
        (tmp_path / name).write_text("".join(json.dumps(row) + "\n" for row in rows), "utf-8")
        return tmp_path / name

    return write
