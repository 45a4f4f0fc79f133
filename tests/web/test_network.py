import json
import re

import pytest
from playwright.sync_api import expect

from kg.errors import NotFoundError
from kg.records import Settings
from kg.web import network_around
from tests.web.known_graph import HOSTILE_ENTITY, HOSTILE_ID, HOSTILE_TITLE, known_graph

GRAPH = known_graph()[0]
LAID_OUT = "#network:not([aria-busy])"


def drawn(page):
    page.wait_for_selector(LAID_OUT)
    return set(page.locator("#network-nodes option").evaluate_all("(all) => all.map((o) => o.value)")) - {""}


def point_at(page, words):
    """Sweep the pointer over the diagram until the caption has these words."""
    return page.evaluate(
        """(words) => {
            const canvas = document.querySelector("#network canvas");
            const { left, top, right, bottom } = canvas.getBoundingClientRect();
            for (let y = top; y < bottom; y += 12) for (let x = left; x < right; x += 40) {
                canvas.dispatchEvent(new MouseEvent("mousemove", { clientX: x, clientY: y, bubbles: true }));
                if (document.querySelector("#network-caption b")?.textContent.includes(words)) return [x, y];
            }
        }""",
        words,
    )


def data(network):
    return json.loads(re.search(r'id="network-data">(.*?)</script>', network.html, re.DOTALL)[1])


def test_vis_network_is_not_evaluated_until_the_view_opens(explore):
    page = explore(topic="cifar-10")
    assert page.evaluate("typeof vis") == "undefined"
    page.get_by_role("button", name="Network").click()
    entities = {node for node in drawn(page) if node.startswith("entity:")}
    assert {"entity:cifar-10", "entity:quick/origin"} <= entities
    expect(page.locator("#network-legend")).to_contain_text("proposes")


def test_a_whole_network_shows_only_what_papers_share(explore):
    nodes = drawn(explore(view="network", **{"is": "theme:images"}))
    entities = {node.removeprefix("entity:") for node in nodes if node.startswith("entity:")}
    assert entities == {"cifar-10", "diffusion", "quick/origin"}


def test_a_click_grows_the_network_and_back_shrinks_it(explore):
    page = explore(view="network", around="entity:generation")
    before = drawn(page)
    assert before == {"entity:generation", "paper:origin"}
    page.mouse.click(*point_at(page, "Sampling in One Step"))
    expect(page.locator("#panel h2")).to_contain_text("QuickDiff")
    assert drawn(page) >= before | {"entity:cifar-10", "paper:follower"}
    page.go_back()
    expect(page.locator("#network-nodes option")).to_have_count(3)


def test_a_stand_alone_network_reaches_papers_through_subtopics():
    network = data(network_around(GRAPH, ["generative"], Settings()))
    edges = {(edge["from"], edge["label"], edge["to"]) for edge in network["edges"]}
    assert {
        ("paper:follower", "compares", "entity:quick/origin"),
        ("entity:quick/origin", "kind of", "entity:diffusion"),
        ("entity:diffusion", "kind of", "entity:generative"),
    } <= edges


def test_a_big_topic_is_cut_says_so_and_leaves_room_for_a_small_one():
    network = network_around(GRAPH, ["rl", "latent"], Settings())
    assert network.papers == 40 and "Papers: 40 of 121" in network.html
    assert "paper:follower" in {node["id"] for node in data(network)["nodes"]}


def test_a_network_without_abstracts_quotes_no_sentence():
    assert "We propose" in network_around(GRAPH, ["origin"], Settings()).html
    assert "We propose" not in network_around(GRAPH, ["origin"], Settings(abstracts=False)).html


def test_an_unknown_id_is_refused():
    with pytest.raises(NotFoundError, match="nothing"):
        network_around(GRAPH, ["nothing"], Settings())


def test_a_stand_alone_network_works_offline_and_shows_hostile_text_as_text(visit, tmp_path):
    network_around(GRAPH, [HOSTILE_ID, "odd+/x y"], Settings()).save(tmp_path / "network.html")
    page = visit(tmp_path / "network.html", ready=LAID_OUT)
    expect(page.locator("#network-status b")).to_have_text(f"Around {HOSTILE_TITLE} · {HOSTILE_ENTITY}")
    assert point_at(page, "alert(1)")
    expect(page.locator("img")).to_have_count(0)
    assert [file.name for file in tmp_path.iterdir()] == ["network.html"]


def test_a_network_shows_inside_a_notebook(visit, tmp_path):
    cell = network_around(GRAPH, ["origin"], Settings())._repr_html_()
    (tmp_path / "notebook.html").write_text(f'<meta charset="utf-8">{cell}', encoding="utf-8")
    frame = visit(tmp_path / "notebook.html", ready="iframe").frame_locator("iframe")
    expect(frame.locator(f"{LAID_OUT} canvas")).to_be_visible()
