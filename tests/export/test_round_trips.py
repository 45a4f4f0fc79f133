import csv
from collections import Counter

import networkx as nx
import pytest
import rdflib

from kg.export import to_networkx

NODES = {"paper": 3, "author": 2, "technique": 2, "dataset": 1, "metric": 1}
EDGES = {
    "uses": 2, "proposes": 1, "compares": 1, "mentions": 1, "broader": 1,
    "introducedIn": 1, "creator": 3, "relatedTo": 2, "buildsOn": 1,
}  # fmt: skip
AWKWARD_ID = 'b <&> "1"'
READERS = pytest.mark.parametrize(
    ("name", "read"), [("g.graphml", nx.read_graphml), ("g.gexf", nx.read_gexf)]
)


def counts(network):
    kinds = Counter(kind for _, kind in network.nodes(data="kind"))
    return kinds, Counter(relation for *_, relation in network.edges(data="relation"))


def rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.filterwarnings("ignore::DeprecationWarning:rdflib")
@pytest.mark.parametrize("name", ["g.ttl", "g.nt", "g.jsonld"])
def test_rdf_holds_the_triples_of_both_turtle_files(exported, turtle, name):
    loaded = rdflib.Graph().parse(exported(name))
    both = rdflib.Graph().parse(turtle / "graph.ttl").parse(turtle / "evidence.ttl")
    assert len(both) > 50
    assert set(loaded) == set(both)


def test_turtle_keeps_its_prefixes(exported):
    assert "kg:Paper" in exported("g.ttl").read_text("utf-8")


def test_networkx_has_every_node_and_keeps_parallel_edges_apart(graph):
    network = to_networkx(graph)
    assert counts(network) == (NODES, EDGES)
    assert set(network[f"paper/{AWKWARD_ID}"]["paper/a"]) == {"relatedTo", "buildsOn"}
    assert "x" not in network.nodes["paper/a"]


def test_every_node_has_a_place_of_its_own_and_papers_keep_theirs(graph, positions):
    places = {id: (node["x"], node["y"]) for id, node in to_networkx(graph, positions).nodes(data=True)}
    assert len(set(places.values())) == len(places)
    assert places["paper/a"] == positions["a"]
    assert places["entity/glue"] == pytest.approx(positions["a"], abs=0.01)


@READERS
def test_gephi_formats_load_back_with_their_text_and_numbers(exported, graph, name, read):
    network = read(exported(name))
    assert counts(network) == (NODES, EDGES)
    paper = network.nodes[f"paper/{AWKWARD_ID}"]
    assert paper["label"] == graph.papers[AWKWARD_ID].title
    assert (paper["year"], paper["theme"], paper["field_rating"]) == (2023, "LoRA", -6.5)
    assert paper["field_a:b {c}"] == "one\\x01two\nthree"
    assert network.nodes["paper/a"]["field_keywords"] == "x; y"


def test_gexf_draws_papers_as_on_the_map_in_the_colour_of_their_theme(exported):
    drawn = dict(nx.read_gexf(exported("g.gexf")).nodes(data="viz"))
    a, b, c = drawn["paper/a"], drawn[f"paper/{AWKWARD_ID}"], drawn["paper/c"]
    assert a["color"] == b["color"] != c["color"]
    assert a["position"]["x"] < c["position"]["x"] < b["position"]["x"]
    assert c["position"]["y"] < a["position"]["y"]


def test_graphml_has_the_attributes_that_gephi_draws_with(exported):
    assert {"x", "y", "size", "r", "g", "b"} <= nx.read_graphml(exported("g.graphml")).nodes["paper/a"].keys()


def test_neo4j_files_have_typed_headers_and_edges_between_their_nodes(exported, graph):
    folder = exported("import", "neo4j")
    nodes, edges = {row["id:ID"]: row for row in rows(folder / "nodes.csv")}, rows(folder / "edges.csv")
    assert (len(nodes), len(edges)) == (sum(NODES.values()), sum(EDGES.values()))
    assert {row[end] for row in edges for end in (":START_ID", ":END_ID")} == nodes.keys()
    assert {"RELATED_TO", "PROPOSES"} <= {row[":TYPE"] for row in edges}
    assert nodes["entity/glue"][":LABEL"] == "Entity;Dataset"
    assert (nodes["paper/a"]["year:long"], nodes["paper/a"]["field_oral:boolean"]) == ("2022", "true")
    assert nodes[f"paper/{AWKWARD_ID}"]["label"] == graph.papers[AWKWARD_ID].title
    assert nodes[f"paper/{AWKWARD_ID}"]["field_a_b__c_"] == "one\x01two\nthree"
