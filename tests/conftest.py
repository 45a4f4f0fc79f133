"""What every test may ask for: the real command, the built sample, and the corpora if they are here."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[2] / "shared"


@pytest.fixture(autouse=True)
def no_graph_in_the_environment(monkeypatch):
    monkeypatch.delenv("KG_GRAPH", raising=False)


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
