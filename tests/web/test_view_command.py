import webbrowser
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

import pytest
from click.testing import CliRunner

import kg
from kg.cli import main


@pytest.fixture
def view(demo_graph, monkeypatch, tmp_path):
    """Runs `kg view` on a machine with no browser."""
    monkeypatch.setattr(webbrowser, "open", lambda address: False)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    return lambda *args: CliRunner().invoke(main, ["view", "-g", str(demo_graph), *map(str, args)])


@pytest.fixture
def paper(demo_graph):
    return kg.Graph(demo_graph).papers[0]


def test_with_no_names_it_opens_the_explorer_or_says_where_it_is(view, demo_graph):
    result = view()
    assert (result.exit_code, result.stdout.strip()) == (0, (demo_graph / "index.html").as_uri())
    assert "No browser" in result.stderr


def test_names_and_a_file_give_a_network_that_opens(view, paper, visit, tmp_path):
    assert view(paper.title, "ImageNet", "-o", tmp_path / "net.html").exit_code == 0
    page = visit(tmp_path / "net.html", ready="#network:not([aria-busy])")
    assert page.title() == f"Around {paper.title} · ImageNet"


def test_names_without_a_file_open_a_temporary_page(view, paper):
    page = Path(url2pathname(urlparse(view(paper.id).stdout.strip()).path))
    assert paper.title in page.read_text(encoding="utf-8")


def test_a_file_without_names_is_a_copy_of_the_explorer(view, demo_graph):
    assert view("-o", "-").stdout_bytes == (demo_graph / "index.html").read_bytes()


def test_an_unknown_name_is_refused_and_writes_nothing(view, tmp_path):
    result = view("no such thing", "-o", tmp_path / "net.html")
    assert result.exit_code == 1 and "no such thing" in result.stderr
    assert not (tmp_path / "net.html").exists()


@pytest.mark.parametrize("name", ["index.html", "library.sqlite"])
def test_the_graph_s_own_files_are_never_written_over(view, paper, demo_graph, name):
    before = (demo_graph / name).read_bytes()
    assert view(paper.id, "-o", demo_graph / name).exit_code == 1
    assert (demo_graph / name).read_bytes() == before
