"""The manual's commands, Python and queries run as written, each page in order, beside a fresh demo."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

import kg

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
#: These set up the checkout or wait for a person; CI and other tests run them.
NOT_RUN = re.compile(r"^(make |pip |source |kg serve|kg view *(#|$)).*", re.MULTILINE)


def blocks(page, language):
    tokens = MarkdownIt().parse(page.read_text("utf-8"))
    return [token.content for token in tokens if token.type == "fence" and token.info == language]


def having(*languages):
    pages = [page for page in PAGES if any(blocks(page, language) for language in languages)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@having("sh", "python")
def test_commands_and_python_run(page, demo_graph, tmp_path):
    shutil.copytree(demo_graph, tmp_path / "exports/demo")
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    env = os.environ | {"KG_GRAPH": "exports/demo", "PATH": path}
    commands = NOT_RUN.sub("", "".join(blocks(page, "sh")))
    for program in (["bash", "-exc", commands], [sys.executable, "-c", "".join(blocks(page, "python"))]):
        result = subprocess.run(program, cwd=tmp_path, env=env, capture_output=True, text=True, timeout=600)
        assert result.returncode == 0, result.stderr[-2000:]


@having("sparql")
def test_queries_have_answers_on_the_demo(page, demo_graph):
    for query in blocks(page, "sparql"):
        assert len(kg.Graph(demo_graph).query(query)) > 0, query


@pytest.mark.parametrize("page", [*PAGES, *ROOT.glob("*/README.md")], ids=lambda p: str(p.relative_to(ROOT)))
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []
