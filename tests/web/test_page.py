import gzip
import re
from base64 import b64decode

import pytest
from playwright.sync_api import expect

from kg.records import KnowledgeGraph, Paper, Settings
from kg.web import capacity, write_explorer
from kg.web.bundle import WEB
from kg.web.explorer import page_title
from tests.web.known_graph import known_graph
from tests.web.reading_the_page import listed


def unpacked(path):
    blocks = re.findall(r'<script type="text/plain"[^>]*>([^<]*)', path.read_text(encoding="utf-8"))
    return "".join(gzip.decompress(b64decode(block)).decode() for block in blocks)


def test_the_same_graph_gives_the_same_bytes(known_page, tmp_path):
    write_explorer(*known_graph(), Settings(), tmp_path / "again.html")
    assert (tmp_path / "again.html").read_bytes() == known_page.read_bytes()


def test_no_script_turns_text_into_markup_or_code():
    for script in (WEB / "scripts").rglob("*.js"):
        source = script.read_text(encoding="utf-8")
        assert not re.search(r"innerHTML|outerHTML|insertAdjacentHTML|document\.write|\beval\(", source), (
            script
        )


def test_without_abstracts_no_sentence_is_in_the_file(known_page, visit, tmp_path):
    write_explorer(*known_graph(), Settings(abstracts=False), tmp_path / "index.html")
    for words in ("We propose QuickDiff", "It reaches", "Sampling costs"):
        assert words in unpacked(known_page) and words not in unpacked(tmp_path / "index.html")
    page = visit(tmp_path / "index.html", paper="origin", view="cards")
    expect(page.locator("#panel")).to_contain_text("This page holds no abstracts")
    expect(page.locator("#panel .chip").first).to_have_text("QuickDiff")


def test_above_a_stated_size_the_page_leaves_out_abstracts_and_says_so(visit, tmp_path, monkeypatch):
    monkeypatch.setattr(capacity, "MOST_PAPERS_WITH_TEXT", 100)
    write_explorer(*known_graph(), Settings(), tmp_path / "index.html")
    expect(visit(tmp_path / "index.html").locator("#notice")).to_contain_text("Above 100 papers")
    assert "We propose" not in unpacked(tmp_path / "index.html")


def test_above_a_larger_size_the_page_shows_a_sample_and_says_so(visit, tmp_path, monkeypatch):
    monkeypatch.setattr(capacity, "MOST_PAPERS", 50)
    write_explorer(*known_graph(), Settings(), tmp_path / "index.html")
    page = visit(tmp_path / "index.html")
    expect(page.locator("#notice")).to_contain_text("has 125 papers, so the page shows an even sample of 50")
    assert len(listed(page)) == 50


def test_details_that_come_in_several_blocks_after_the_first_paint_reach_their_papers(visit, tmp_path):
    papers = {f"{n:04}": Paper(id=f"{n:04}", title=f"Title {n}", abstract=f"Word{n}.") for n in range(2100)}
    positions = {id: (n % 50 / 50, n / 2100) for n, id in enumerate(papers)}
    write_explorer(
        KnowledgeGraph(papers=papers, entities={}, edges=()), positions, Settings(), tmp_path / "a.html"
    )
    page = visit(tmp_path / "a.html", q="word2099", paper="1000")
    assert listed(page) == ["2099"]
    expect(page.locator(".abstract")).to_have_text("Word1000.")
    page.get_by_role("button", name="Remove the filter").click()
    page.locator("#tabs").get_by_role("button", name="Network").click()
    expect(page.locator("#network-start")).to_contain_text("2,100 papers are too many")


@pytest.mark.parametrize("count", [0, 1])
def test_every_view_of_an_empty_or_one_paper_graph_works(visit, tmp_path, count):
    papers = {"a": Paper(id="a", title="Alone")} if count else {}
    graph = KnowledgeGraph(papers=papers, entities={}, edges=())
    write_explorer(graph, dict.fromkeys(papers, (0.5, 0.5)), Settings(), tmp_path / "index.html")
    page = visit(tmp_path / "index.html")
    expect(page.locator("#cards-view")).to_contain_text("Alone" if count else "This graph has no papers")
    for key, view in zip("134", ("map", "network", "reading"), strict=True):
        page.keyboard.press(key)
        expect(page.locator(f"#{view}-view")).to_be_visible()


@pytest.mark.parametrize(
    ("venues_and_years", "title"),
    [
        ([("ICLR", 2024)], "ICLR 2024"),
        ([("ICLR 2024", 2024)], "ICLR 2024"),
        ([("ICML", 2024), ("ICLR", 2019), ("ICLR", None)], "ICLR, ICML 2019–2024"),
        ([("ICLR", 2024), ("", 2024)], "Paper explorer"),
    ],
)
def test_the_page_is_named_for_its_venues_and_years(venues_and_years, title):
    assert page_title([Paper(venue=venue, year=year) for venue, year in venues_and_years]) == title
