import json

import pytest
import rdflib
from rich.cells import cell_len

from kg.query import packaged_queries
from kg.query.table import Table, text_table

TITLE = "SELECT ?paper ?title { ?paper dcterms:identifier 'a' ; dcterms:title ?title }"
PAPER_A = "https://example.org/paperkg/paper/a"


@pytest.fixture
def query(run_kg, turtle):
    return lambda *args, **options: run_kg("query", "-g", turtle / "graph.ttl", *args, **options)


def test_a_table_has_short_names_and_its_coverage_once(query):
    result = query("comparisons", "-p", "topic=diffusion model")
    assert result.stdout.splitlines()[2:] == [
        "entity:gan  GAN   1",
        "Coverage: 1 of 4 abstracts on the topic name a comparison.",
    ]
    assert result.stderr == "1 row.\n"


def test_the_w3c_formats(query):
    [row] = json.loads(query(TITLE, "--format", "json").stdout)["results"]["bindings"]
    assert row["paper"] == {"type": "uri", "value": PAPER_A}
    assert query(TITLE, "--format", "csv").stdout == f"paper,title\n{PAPER_A},Title A\n"
    assert query("-", "--format", "tsv", input=TITLE).stdout == f'?paper\t?title\n<{PAPER_A}>\t"Title A"\n'


def test_a_graph_is_printed_as_turtle_and_a_truth_value_as_a_word(query):
    assert len(rdflib.Graph().parse(data=query("DESCRIBE entity:gan").stdout, format="turtle")) == 4
    assert query("ASK { paper:a a kg:Task }").stdout == "false\n"


def test_list_and_show_need_no_graph(run_kg, tmp_path):
    listed = run_kg("query", "--list", cwd=tmp_path).stdout.splitlines()[2:]
    assert [line.split()[0] for line in listed] == list(packaged_queries())
    shown = run_kg("query", "--show", "themes", cwd=tmp_path).stdout
    assert "PREFIX kg: <https://w3id.org/paperkg/schema#>" in shown


@pytest.mark.parametrize(
    ("args", "status", "message"),
    [
        (["SELECT {"], 1, "line 1, column 8"),
        ([TITLE, "--format", "turtle"], 1, "Use json, xml, csv, tsv"),
        (["ASK {}", "-g", "nowhere"], 1, "no graph"),
        (["ASK {}", "-g", "nowhere.ttl"], 1, "no graph"),
        (["ASK { ?p kg:use ?e }"], 0, "Did you mean kg:uses?"),
        (["themes", "-p", "topic"], 2, "NAME=VALUE"),
        ([], 2, "QUERY"),
    ],
)
def test_mistakes_get_a_short_message(query, tmp_path, args, status, message):
    result = query(*args, cwd=tmp_path)
    assert result.returncode == status
    assert message in result.stderr


def test_control_characters_never_reach_the_terminal(query):
    printed = query(r"SELECT ('a\u001b[2Jb\u009b\u202ec\nd' AS ?x) {}").stdout
    assert printed.splitlines()[2:] == ["a�[2Jb��c d"]


@pytest.mark.parametrize("width", [8, 30, 60, 200])
def test_a_table_fits_and_loses_nothing(width):
    cells = ["word " * 20 + "end", "知识图谱" * 12, "7"]
    lines = list(text_table(Table(["a", "b", "c"], [cells], []), width))
    assert max(map(cell_len, lines)) <= width
    assert "".join(lines).count("谱") == 12
    assert "".join(lines).count("w") == 20


def test_a_built_graph_is_queried_through_its_index(run_kg, demo_graph):
    result = run_kg("query", "-g", demo_graph, "ASK { ?e a kg:Evidence ; rdf:subject/rdf:type kg:Paper }")
    assert result.stdout == "true\n"
