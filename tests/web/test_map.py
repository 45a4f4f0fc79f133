from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.web.known_graph import AGENTS, known_graph
from tests.web.reading_the_page import listed, lit, on_map, pixel

POSITIONS = known_graph()[1]


def names(page):
    """The themes and papers that are named on the map, having checked that no two names overlap."""
    labels = on_map(
        page,
        "({scene}) => scene.labels.map((l) => [(l.theme ?? l.paper).id, l.left, l.top, l.width, l.height])",
    )
    for (_, x, y, width, height), (_, x2, y2, width2, height2) in combinations(labels, 2):
        assert x + width <= x2 or x2 + width2 <= x or y + height <= y2 or y2 + height2 <= y
    return {id for id, *_ in labels}


def view(page):
    return on_map(page, "({camera}) => camera.view")


def test_theme_names_give_way_to_subthemes_and_then_to_titles(explore):
    page = explore(window={"width": 900, "height": 700})
    assert names(page) == {"agents", "images"}
    page.mouse.move(*pixel(page, 0.78, 0.47))
    page.mouse.wheel(0, -300)
    assert {"early", "late"} <= names(page)
    page.mouse.wheel(0, -300)
    page.mouse.wheel(0, -300)
    assert len(names(page)) > 5 and names(page) <= set(AGENTS)


def test_a_map_with_room_names_its_papers_below_their_themes(explore):
    assert {"agents", "images", "origin"} <= names(explore())


def test_pointing_at_a_dot_names_its_paper_and_a_click_opens_it(explore):
    page = explore()
    page.mouse.move(*pixel(page, *POSITIONS["agent-000"]))
    expect(page.locator("#map-tooltip")).to_contain_text("Agent Number 0")
    page.mouse.click(*pixel(page, *POSITIONS["agent-000"]))
    expect(page.locator("#panel h2")).to_have_text("Agent Number 0")


def test_an_open_paper_is_named_with_its_related_papers(explore):
    assert {"origin", "follower", "direct"} <= names(explore(paper="origin"))


def test_a_click_on_a_theme_name_lists_and_lights_up_its_papers(explore):
    page = explore()
    middle = "({left, top, width, height}) => camera.toMap(left + width / 2, top + height / 2)"
    x, y = on_map(page, f"({{scene, camera}}) => scene.labels.map({middle})[0]")
    page.mouse.click(*pixel(page, x, y))
    assert lit(page) == set(listed(page)) == set(AGENTS)


def test_dragging_pans_and_the_address_brings_the_same_view_back(explore):
    page = explore()
    before = view(page)
    page.mouse.move(700, 800)
    page.mouse.down()
    page.mouse.move(600, 750, steps=3)
    page.mouse.up()
    moved = view(page)
    assert moved[0] > before[0] and moved[1] > before[1]
    page.wait_for_url("**at=*")
    page.reload()
    page.wait_for_selector("body[data-stage=complete]")
    assert view(page) == pytest.approx(moved, abs=1e-3)


def test_dragging_selects_a_region_once_the_tool_is_chosen(explore):
    page = explore()
    page.get_by_label("Select a region").click()
    page.mouse.move(*pixel(page, 0.02, 0.07))
    page.mouse.down()
    page.mouse.move(*pixel(page, 0.3, 0.4), steps=3)
    page.mouse.up()
    assert set(listed(page)) == {"origin", "follower"}


def test_the_keyboard_zooms_steps_through_papers_and_closes_the_panel(explore):
    page = explore(topic="cifar-10")
    page.locator("#map").press("+")
    assert view(page)[2] == 1.5
    for key in "jjk":
        page.keyboard.press(key)
    expect(page.locator("#panel h2")).to_contain_text("Classifiers")
    page.keyboard.press("Escape")
    expect(page.locator("#panel h2")).to_have_text("3 papers")
    page.keyboard.press("2")
    expect(page.locator(".card")).to_have_count(3)


def test_the_map_follows_the_dark_scheme_and_the_choice_is_remembered(explore):
    page = explore(scheme="dark")
    corner = "({canvas}) => canvas.getContext('2d').getImageData(1, 1, 1, 1).data[0]"
    assert on_map(page, corner) < 50
    page.get_by_label("Light or dark").click()
    assert on_map(page, corner) > 200
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-scheme", "light")


def test_every_view_fits_a_phone_and_the_filters_are_a_drawer(explore):
    page = explore(window={"width": 360, "height": 740})
    page.get_by_role("button", name="Filters").click()
    page.get_by_role("button", name="CIFAR-10 3").click()
    page.get_by_role("button", name="Show 3 papers").click()
    page.get_by_role("button", name="Keep all").click()
    for tab in ("Papers", "Network", "Reading list", "Map"):
        page.locator("#tabs").get_by_role("button", name=tab).click()
        assert page.locator(".view:visible").evaluate("(view) => view.scrollWidth") <= 360
    page.locator("#panel").get_by_role("link", name="Smaller Latents").click()
    expect(page.locator("#panel h2")).to_be_in_viewport(ratio=1)


def test_on_a_sparse_map_no_themes_name_lies_on_another_island(visit, demo_graph):
    page = visit(demo_graph / "index.html", view="map", paper="ho2020-ddpm")
    misplaced = on_map(
        page,
        """async ({scene, camera}) => {
            const { graph } = await import("kg/data/graph.js");
            const probe = document.createElement("canvas").getContext("2d");
            return scene.labels.filter((label) => label.theme).map(({ theme, left, top, width, height }) => {
                const centre = camera.toMap(left + width / 2, top + height / 2);
                return graph.themes.some((t) => t !== theme && probe.isPointInPath(t.land, ...centre));
            });
        }""",
    )
    assert len(misplaced) > 4 and not any(misplaced)
