import csv
import io

import bibtexparser
from msgspec.structs import replace
from playwright.sync_api import expect

from kg.records import Settings
from kg.web import write_explorer
from tests.web.known_graph import HOSTILE_ID, HOSTILE_TITLE, known_graph


def saved(page, button):
    with page.expect_download() as download:
        page.locator(".view:visible, #panel").get_by_role("button", name=button).first.click()
    return download.value.path().read_text(encoding="utf-8-sig")


def test_an_empty_list_says_what_to_do(explore):
    expect(explore(view="reading").locator("#reading-view")).to_contain_text(
        "Press the bookmark on any paper"
    )


def test_kept_and_dropped_papers_and_notes_survive_a_reload(explore):
    page = explore(view="cards", paper="direct")
    page.locator("#panel").get_by_role("button", name="Drop").click()
    page.locator(".card[data-paper=origin]").get_by_label("Keep").click()
    page.locator(".card[data-paper=follower]").get_by_label("Keep").click()
    page.get_by_role("button", name="Reading list").click()
    page.get_by_label("Note on QuickDiff").press_sequentially("cite, twice")
    page.reload()

    expect(page.locator("#kept-count")).to_have_text("2")
    expect(page.locator("#reading-view h2")).to_have_text(["Kept2 papers", "Dropped1 paper"])
    expect(page.get_by_label("Note on QuickDiff")).to_have_value("cite, twice")
    kept = page.locator(".comparison").first
    expect(kept.locator("tbody tr").first.locator("td")).to_have_text(
        ["QuickDiff", "image generation", "not stated", "CIFAR-10", "It reaches 95% accuracy on CIFAR-10."]
    )
    expect(kept.locator("thead th").nth(1)).to_contain_text("stated in 1 of 2")


def test_the_csv_holds_the_table_and_no_cell_is_a_formula(explore):
    page = explore(topic="diffusion", paper="origin")
    page.get_by_label("Note on QuickDiff").fill('@SUM(1)\n"two" lines')
    page.get_by_label("Close the panel").click()
    page.get_by_role("button", name="Keep all").click()
    page.get_by_role("button", name="Reading list").click()
    rows = {row["id"]: row for row in csv.DictReader(io.StringIO(saved(page, "CSV")))}
    assert len(rows) == 4
    assert rows[HOSTILE_ID]["title"] == "'" + HOSTILE_TITLE
    assert rows["origin"]["note"] == '\'@SUM(1)\n"two" lines'
    assert (rows["origin"]["datasets"], rows["direct"]["datasets"]) == ("CIFAR-10", "not stated")


def test_the_bibtex_loads_back_and_holds_no_command_from_a_title(explore):
    library = bibtexparser.parse_string(saved(explore(topic="diffusion"), "BibTeX"))
    assert (len(library.entries), library.failed_blocks) == (4, [])
    assert library.entries_dict["origin"]["author"] == "Zoë Schölkmann and Ada Example"
    hostile = next(entry for entry in library.entries if entry.key.startswith("odd"))
    assert r"\textbraceleft{}50\%\textbraceright{} \textbackslash{}input" in hostile["title"]
    assert hostile["author"] == "{<b>Bold</b> and Co}"


def test_a_browser_that_cannot_remember_says_so_and_the_list_still_works(explore):
    page = explore(paper="origin")
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    page.keyboard.press("s")
    expect(page.locator("#toast")).to_contain_text("will not remember")
    expect(page.locator("#kept-count")).to_have_text("1")


def test_a_journal_article_is_saved_as_one(visit, tmp_path):
    graph, positions = known_graph()
    article = replace(graph.papers["direct"], venue="PLoS ONE", fields=(("type", "JOUR"),))
    graph = replace(graph, papers=graph.papers | {"direct": article})
    write_explorer(graph, positions, Settings(), tmp_path / "index.html")
    page = visit(tmp_path / "index.html", topic="diffusion")
    entries = bibtexparser.parse_string(saved(page, "BibTeX")).entries_dict
    assert (entries["direct"].entry_type, entries["direct"]["journal"]) == ("article", "PLoS ONE")
    assert (entries["origin"].entry_type, entries["origin"]["booktitle"]) == ("inproceedings", "ICLR")
