import os
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"
TOUR, COOKBOOK, TRENDS = sorted(NOTEBOOKS.glob("*.ipynb"))


def run(path, folder, papers=""):
    """Each code cell's outputs, as one list a cell."""
    notebook = nbformat.read(path, as_version=4)
    client = NotebookClient(notebook, timeout=300, resources={"metadata": {"path": folder}})
    client.execute(env=os.environ | {"KG_INPUT": str(papers)})
    assert not list(folder.iterdir()), "a notebook leaves nothing behind"
    return [cell.outputs for cell in notebook.cells if cell.cell_type == "code"]


def shown(cells, kind):
    return [output.data[kind] for outputs in cells for output in outputs if kind in output.get("data", {})]


def assert_no_table_is_empty(cells):
    assert len(shown(cells, "text/html")) >= 7
    assert not [text for text in shown(cells, "text/plain") if "Empty DataFrame" in text]


@pytest.mark.parametrize("path", [TOUR, COOKBOOK, TRENDS], ids=lambda path: path.stem)
def test_notebooks_are_stored_without_outputs(path):
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in notebook.cells)


def test_the_tour_runs_on_the_sample(tmp_path):
    cells = run(TOUR, tmp_path)
    assert "60 papers" in shown(cells, "text/plain")[0]
    assert any("<iframe" in html for html in shown(cells, "text/html"))
    assert_no_table_is_empty(cells)


def test_the_tour_runs_on_the_seeds(tmp_path, shared):
    cells = run(TOUR, tmp_path, shared / "corpus" / "seeds")
    assert "57 papers" in shown(cells, "text/plain")[0]
    assert_no_table_is_empty(cells)


def test_every_recipe_of_the_cookbook_has_an_answer(tmp_path):
    assert_no_table_is_empty(run(COOKBOOK, tmp_path))


def test_the_analysis_draws_its_plots(tmp_path):
    assert len(shown(run(TRENDS, tmp_path), "image/png")) == 4
