import json
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

import kg
from tests.web.reading_the_page import lit


@pytest.fixture(scope="module")
def served(demo_graph, tmp_path_factory):
    """The address of a real `kg serve` on a copy of the demo, and that copy."""
    folder = shutil.copytree(demo_graph, tmp_path_factory.mktemp("served") / "graph", symlinks=True)
    command = [sys.executable, "-m", "kg", "serve", "-g", folder, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield server.stdout.readline().split()[-1], folder
        server.terminate()


def ask(page, query):
    page.get_by_label("SPARQL query").fill(query)
    page.keyboard.press("Control+Enter")
    return page.locator("#query-answer")


def test_the_demo_opens_on_cards_and_from_a_file_has_no_editor(visit, demo_graph):
    page = visit(demo_graph / "index.html")
    expect(page.locator(".card")).to_have_count(len(kg.Graph(demo_graph).papers))
    expect(page.locator("#tabs button:visible")).to_have_text(["Map", "Papers", "Network", "Reading list"])


def test_the_answer_to_a_query_is_a_table_and_lights_up_the_map(visit, served):
    address, folder = served
    early = {paper.id for paper in kg.Graph(folder).papers if paper.year < 2017}
    page = visit(address, view="query")
    answer = ask(page, "SELECT ?paper ?year { ?paper kg:year ?year FILTER(?year < 2017) }")
    expect(answer.locator("tbody tr")).to_have_count(len(early))
    assert early and lit(page) == early
    expect(ask(page, "ASK { ?paper a kg:Paper }")).to_have_text("Yes")
    assert lit(page) == set()
    turtle = ask(page, "CONSTRUCT { ?paper kg:year ?y } { ?paper kg:year ?y FILTER(?y < 2017) }")
    expect(turtle).to_contain_text("Turtle")
    assert lit(page) == early


def test_a_broken_query_shows_the_reason(visit, served):
    page = visit(served[0], view="query", expected_errors=["400"])
    expect(ask(page, "SELECT ?x {").get_by_role("alert")).to_contain_text("line 1")


def test_examples_and_the_sparql_of_the_filters_open_in_the_editor(visit, served):
    page = visit(served[0], q="translation")
    page.get_by_role("button", name="SPARQL").click()
    page.get_by_role("button", name="Open in the editor").click()
    found = lit(page)
    page.get_by_role("button", name="Run").click()
    expect(page.locator("#query-answer tbody tr")).to_have_count(len(found))
    page.get_by_label("Examples").select_option(index=1)
    assert "translation" not in page.get_by_label("SPARQL query").input_value()


def test_a_pasted_draft_finds_its_nearest_papers(visit, served):
    address, folder = served
    paper = kg.Graph(folder).papers[0]
    page = visit(address, view="draft")
    page.get_by_label("Your draft").fill(paper.abstract)
    page.get_by_role("button", name="Find related papers").click()
    expect(page.locator("#draft-answer .paper-link").first).to_have_text(paper.title)
    assert paper.id in lit(page) and paper.abstract[:20] not in page.url


def test_on_a_phone_a_drafts_papers_come_into_view_and_save_as_bibtex(visit, served):
    address, folder = served
    paper = kg.Graph(folder).papers[0]
    page = visit(address, view="draft", window={"width": 390, "height": 800})
    page.get_by_label("Your draft").fill(paper.abstract)
    page.get_by_role("button", name="Find related papers").click()
    expect(page.locator("#draft-answer .paper-link").first).to_be_in_viewport()
    with page.expect_download() as download:
        page.locator("#draft-answer").get_by_role("button", name="BibTeX").click()
    assert paper.id in download.value.path().read_text("utf-8").splitlines()[0]


def test_a_rebuild_is_announced(visit, served, run_kg):
    address, folder = served
    page, count = visit(address), len(kg.Graph(folder).papers)
    added = json.dumps({"id": "new", "title": "Pruning Transformers for Machine Translation"})
    assert run_kg("build", "-g", folder, "-", input=added).returncode == 0
    expect(page.locator("#rebuilt")).to_contain_text(f"now has {count + 1} papers")
    page.get_by_role("button", name="Reload").click()
    expect(page.locator("#count")).to_have_text(f"{count + 1} papers")
