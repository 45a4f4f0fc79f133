import json
import random
from urllib.parse import urlencode

import pytest
import rdflib
from playwright.sync_api import expect

from kg.query import run_query
from kg.rdf import build_index, write_turtle
from kg.records import Settings
from kg.web import write_explorer
from tests.web.known_graph import AGENTS, HOSTILE_ID, HOSTILE_VALUE, known_graph
from tests.web.reading_the_page import listed, lit

#: Each view with the papers it must list.
VIEWS = [
    ({"topic": "diffusion"}, {"origin", "follower", "direct", HOSTILE_ID}),
    ({"topic": "generative"}, {"origin", "follower", "direct", HOSTILE_ID}),
    ({"topic": "diffusion||exact"}, {"direct", HOSTILE_ID}),
    ({"topic": "diffusion|mentions"}, {"aside"}),
    ({"topic": "diffusion|compares"}, {"follower"}),
    ({"topic": "odd+/x y"}, {HOSTILE_ID}),
    ({"topic": "gone"}, set()),
    ({"topic": "diffusion|uses> ?x"}, set()),
    ({"is": "venue:CVPR"}, {"direct"}),
    ({"is": ["venue:CVPR", "venue:<i>Venue</i>"]}, {"direct", HOSTILE_ID}),
    ({"is": "year:2024"}, {"follower", "direct", *AGENTS[1::2]}),
    ({"is": "theme:images"}, {"origin", "follower", "direct", "aside"}),
    ({"is": "theme:late"}, set(AGENTS[60:])),
    ({"is": "author:Ada Example"}, {"origin", "follower"}),
    ({"is": "field.keywords:fast"}, {"origin"}),
    ({"is": "field.rating:8"}, {"origin", "direct"}),
    ({"is": f"field.decision:{HOSTILE_VALUE}"}, {HOSTILE_ID}),
    ({"is": "field.__proto__:=true"}, {HOSTILE_ID}),
    ({"is": "field.odd%3A%20%3Cname%3E:=5"}, {HOSTILE_ID}),
    ({"range": "field.rating:3.95:6.5"}, {"follower", *AGENTS[118:]}),
    ({"range": "field.rating:7:"}, {"origin", "direct"}),
    ({"region": "0,0,0.5,0.4"}, {"origin", "follower"}),
    ({"q": "gan"}, {"aside"}),
    ({"q": "score-based"}, {"direct", "aside", HOSTILE_ID}),
    ({"q": "SCHÖLK"}, {"origin"}),
    ({"q": "scholk cifar10"}, {"origin"}),
    ({"q": '"one step" 𝒪(n)'}, {"origin"}),
    ({"q": "\\input{x} </script>"}, {HOSTILE_ID}),
    ({"q": ".*"}, set()),
]


@pytest.fixture(scope="module")
def turtle(tmp_path_factory):
    folder = tmp_path_factory.mktemp("turtle")
    write_turtle(known_graph()[0], Settings(), folder, model_version="test")
    build_index(folder, folder / "index")
    return folder


def show(page, views):
    """The papers that the page lists with all these filters, and the SPARQL that it offers for them."""
    address = "&".join(urlencode(view, doseq=True) for view in views)
    return page.evaluate(
        """async (address) => {
            history.pushState(null, "", `#view=reading&${address}`);
            dispatchEvent(new PopStateEvent("popstate"));
            const { papers, filters } = (await import("kg/filters/selection.js")).selection();
            return [papers.map((p) => p.id), (await import("kg/filters/sparql.js")).equivalentQuery(filters)];
        }""",
        address,
    )


def answer(source, query):
    return sorted(row["id"] for row in run_query(source, query))


def test_each_filter_lists_the_right_papers_and_so_does_its_sparql(explore, turtle):
    page = explore()
    for view, papers in VIEWS:
        shown, query = show(page, [view])
        assert sorted(shown) == sorted(papers) == answer(turtle / "index", query), view


def test_the_sparql_of_combined_filters_gives_exactly_the_listed_papers(explore, turtle):
    page, chance, tried = explore(), random.Random(1), 0
    while tried < 20:
        views, papers = zip(*chance.sample(VIEWS, chance.randint(2, 4)), strict=True)
        if set.intersection(*papers):
            shown, query = show(page, views)
            assert shown and sorted(shown) == answer(turtle / "index", query), views
            tried += 1


def test_the_sparql_stands_alone_in_another_engine(explore, turtle):
    shown, query = show(explore(), [{"topic": "diffusion", "is": "field.rating:8", "q": "sampling"}])
    rows = rdflib.Graph().parse(turtle / "graph.ttl").query(query)
    assert [str(row.id) for row in rows] == shown == ["origin"]


def test_without_abstracts_search_and_its_sparql_still_agree(visit, turtle, tmp_path):
    write_explorer(*known_graph(), Settings(abstracts=False), tmp_path / "index.html")
    shown, query = show(visit(tmp_path / "index.html"), [{"q": "outperform"}])
    assert shown == answer(turtle / "index", query) == []


def test_diffusion_models_on_cifar_take_two_clicks(explore, turtle, run_kg):
    page = explore()
    page.locator("#facets").get_by_role("button", name="diffusion models 4").click()
    expect(page.locator("[data-facet=dataset]")).to_contain_text("2 of 4 abstracts name a dataset")
    page.locator("#facets").get_by_role("button", name="CIFAR-10 2").click()

    expect(page.locator("#count")).to_have_text("2 of 125 papers")
    assert lit(page) == {"origin", "follower"}
    expect(page.locator("#panel .evidence")).to_contain_text(["latent diffusion on CIFAR-10", "on CIFAR-10"])
    page.get_by_role("button", name="SPARQL").click()
    page.get_by_role("button", name="Copy").click()
    expect(page.locator("#toast")).to_have_text("Copied")
    query = page.evaluate("navigator.clipboard.readText()")
    rows = json.loads(run_kg("query", "-g", turtle / "graph.ttl", "--format", "json", query).stdout)
    assert {row["id"]["value"] for row in rows["results"]["bindings"]} == {"origin", "follower"}


def test_a_topic_can_be_narrowed_to_a_role_or_to_itself_and_back_undoes_it(explore):
    page = explore(topic="diffusion")
    page.get_by_label("Role of diffusion models").select_option("studies")
    assert listed(page) == ["follower"]
    page.get_by_label("subtopics").click()
    expect(page.locator("#panel")).to_contain_text("No paper matches")
    page.go_back()
    page.go_back()
    expect(page.locator("#count")).to_have_text("4 of 125 papers")


def test_values_of_one_column_are_alternatives_and_keep_their_counts(explore):
    page = explore()
    decisions = page.locator("[data-facet='field.decision']")
    decisions.locator("summary").click()
    expect(decisions).to_contain_text("Stated for 4 of 125 papers")
    decisions.get_by_role("button", name="Oral 1").click()
    decisions.get_by_role("button", name="Poster 2").click()
    assert set(listed(page)) == {"origin", "follower", "direct"}
    page.get_by_role("button", name="Remove the filter").click()
    page.locator("[data-facet='field.rating'] summary").click()
    page.get_by_label("Rating from").fill("7")
    page.keyboard.press("Enter")
    expect(page.locator("#count")).to_have_text("2 of 125 papers")


def test_search_filters_as_you_type_and_suggests_an_entity_by_its_other_name(explore):
    page = explore()
    page.keyboard.press("/")
    page.keyboard.type("score-b")
    expect(page.locator("#count")).to_have_text("3 of 125 papers")
    expect(page.locator("#suggestions li").first).to_contain_text("diffusion models score-based models")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("#count")).to_have_text("4 of 125 papers")
    expect(page.locator("#search")).to_have_value("")


def test_a_match_in_the_title_comes_before_one_in_the_abstract(explore):
    assert listed(explore(q="quickdiff")) == ["origin", "follower"]


def test_an_empty_list_offers_the_filter_to_remove(explore):
    page = explore(view="cards", topic=["rl", "cifar-10"])
    page.get_by_role("button", name="Without “reinforcement learning”: 3 papers").click()
    expect(page.locator(".card")).to_have_count(3)
