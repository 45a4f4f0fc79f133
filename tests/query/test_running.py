import subprocess
import sys

import psutil
import pyoxigraph as ox
import pytest

from kg.errors import NotFoundError, QueryError, QueryTimeoutError
from kg.query import Query, Untyped, Workers, evaluation, read_query, run_query
from kg.rdf.index import open_store

CROSS_PRODUCT = "{ ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l }"
RUNAWAY = f"SELECT (COUNT(*) AS ?n) {CROSS_PRODUCT}"


def test_all_four_forms(ask):
    assert list(ask("SELECT ?y ?none { paper:a kg:year ?y }")) == [{"y": 2024, "none": None}]
    assert ask("ASK { paper:a a kg:Paper }")
    assert not ask("ASK { paper:a a kg:Task }")
    assert b"paper:a kg:year 2024" in ask("CONSTRUCT WHERE { paper:a kg:year ?y }").serialize("turtle")
    assert "GAN" in {row["object"] for row in ask("DESCRIBE entity:gan")}


def test_results_become_data_frames_and_escaped_html(ask):
    result = ask("SELECT ?x (0.5 AS ?y) { BIND('<b>' AS ?x) }")
    assert result.to_pandas().to_dict("list") == {"x": ["<b>"], "y": [0.5]}
    assert "<td>&lt;b&gt;</td>" in result._repr_html_()


def test_a_bare_file_is_queried_alone_and_graph_ttl_with_its_evidence(turtle, tmp_path):
    (tmp_path / "own.ttl").write_text("<urn:a> <urn:b> <c> .")
    assert len(run_query(tmp_path / "own.ttl", "SELECT * { ?s ?p ?o }")) == 1
    assert run_query(turtle / "graph.ttl", "ASK { ?e a kg:Evidence }")


@pytest.mark.parametrize("name", ["diffusion models", "Diffusion-Model", "DMs", "dm", " DIFFUSION MODELS "])
def test_an_entity_goes_by_any_name_case_or_number(ask, name):
    assert len(ask("papers-on-topic", topic=name)) == 4


def test_an_entity_goes_by_its_british_spelling(tmp_path):
    (tmp_path / "own.ttl").write_text(
        '<urn:a> <https://w3id.org/paperkg/schema#name> "Bayesian optimization" .'
    )
    query, name = "SELECT ?entity { ?entity kg:name ?name }", "bayesian optimisation"
    assert len(run_query(tmp_path / "own.ttl", query, parameters={"name": name})) == 1


def test_a_name_finds_every_entity_that_spells_it_its_own_way(ask):
    assert [row["title"] for row in ask("origin", entity="lemurs")] == ["Title H", "Title I"]


@pytest.mark.parametrize("paper", ["a", "old-a", "https://doi.org/10.1000/A", "title a", "Title: A."])
def test_a_paper_goes_by_id_doi_or_title(ask, paper):
    assert [row["sentence"] for row in ask("evidence", entity="GAN", paper=paper)] == [
        "PROSE: a compares gan."
    ]


@pytest.mark.parametrize(
    ("name", "parameters", "message"),
    [
        ("papers-on-topic", {"topic": "difusion models"}, "Did you mean 'diffusion models'"),
        ("papers-on-topic", {"topic": "zzz"}, "No entity is called 'zzz'"),
        ("papers-on-topic", {"topc": "GAN"}, "Did you mean topic"),
        ("papers-on-topic", {"role": "likes"}, "not a role"),
        ("top-entities", {"type": "people"}, "not a type"),
        ("entities-by-column", {"column": "decison"}, "Did you mean 'decision'"),
        ("evidence", {"paper": "zzz"}, "No paper has"),
        ("trends", {"since": "May"}, "whole number"),
        ("trends", {"direction": "up"}, "rising or falling"),
        ("trend", {}, "Did you mean trends"),
        ("missing.rq", {}, "Cannot read the query missing.rq"),
    ],
)
def test_a_wrong_name_gets_a_hint(ask, name, parameters, message):
    with pytest.raises((QueryError, NotFoundError), match=message):
        ask(name, **parameters)


@pytest.mark.parametrize(
    ("query", "value", "rows"),
    [
        ("SELECT (COUNT(*) AS ?n) { ?p kg:year ?x }", 2024, [(4,)]),
        ("SELECT (COUNT(*) AS ?n) { ?p kg:year $x }", Untyped("2024"), [(4,)]),
        ("SELECT (COUNT(*) AS ?n) { ?p kg:year ?x }", Untyped('"2024"'), [(0,)]),
        ("SELECT (COUNT(*) AS ?n) { ?p ?x ?e }", Untyped("kg:compares"), [(1,)]),
        ("SELECT (COUNT(*) AS ?n) { ?p kg:compares/kg:name ?x }", "gans", [(1,)]),
        ("SELECT ?n { SELECT (COUNT(*) AS ?n) { ?p kg:year ?y { ?p a kg:Paper FILTER(?x) } } }",
         True, [(19,)]),
        ("SELECT ?n { { SELECT (?x + 1 AS ?n) {} } }", 1, [(2,)]),
        ("SELECT ?n { VALUES (?n ?x) { (1 'a') (2 'b') } }", "b", [(2,)]),
        ("SELECT ?n { VALUES ?n { 1 2 } FILTER(?n > ?x) }", 1.5, [(2,)]),
        ("CONSTRUCT { ?x ?x ?x } WHERE { }", ox.NamedNode("urn:x"), [("urn:x",) * 3]),
    ],
)  # fmt: skip
def test_a_parameter_reaches_any_depth_of_your_own_query(ask, query, value, rows):
    assert ask(query, x=value).rows == rows


def test_an_edited_copy_keeps_its_parameters(ask, tmp_path):
    copy = tmp_path / "mine.rq"
    copy.write_text(read_query("papers-on-topic").standalone + "LIMIT 2")
    assert len(ask(str(copy), topic="gans")) == 2


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("SELCT * { ?s ?p ?o }", "line 1, column 1: did not expect 'SELCT"),
        ("SELECT *\nWHERE {\n  ?s ?p }", "line 3, column 9: did not expect '}'"),
        ("SELECT * { ?s ?p 'é😀' FILTER(?s = ) }", "line 1, column 35: did not expect '\\)"),
        ("SELECT ?from { ?from ?p ?o ?service }", "column 28: did not expect '\\?service"),
        ("SELECT * { ?s foaf:name ?o }", "column 15: the prefix foaf: is not declared"),
        ("SELECT * { ?s ?p ?o", "column 20: the query ends too soon; a } is missing"),
        ("SELECT ?s (COUNT(*) AS ?n) { ?s ?p ?o }", "neither grouped nor aggregated"),
        ("  ", "empty"),
        ("ASK { FILTER(<urn:f>(1)) }", "not supported"),
        ("ASK { ?s ?p '\udcff' }", "not valid Unicode"),
    ],
)
def test_a_broken_query_is_explained(ask, query, message):
    with pytest.raises(QueryError, match=message):
        ask(query)


@pytest.mark.parametrize(
    ("pattern", "hint"),
    [
        ("?p kg:use ?e", "Did you mean kg:uses?"),
        ("?p a <https://w3id.org/paperkg/schema#paper>", "Did you mean kg:Paper?"),
        ("?p kg:title ?t", "Did you mean dcterms:title?"),
        ("?p field:Decision ?d", "Did you mean field:decision?"),
        ("?e kg:name 'cifar10'", "Did you mean 'CIFAR-10'?"),
    ],
)
def test_a_term_that_cannot_match_gets_did_you_mean(ask, pattern, hint):
    [warning] = ask(f"SELECT * {{ {pattern} }}").warnings
    assert warning.endswith(hint)


def test_a_term_in_a_string_or_under_your_own_prefix_gets_no_remark(ask):
    assert ask("PREFIX kg: <urn:mine:> ASK { ?s kg:use 'field:x' } # field:y").warnings == ()


def test_a_time_out_ends_the_process_that_did_the_work(index):
    before = set(psutil.Process().children())
    with Workers() as workers:
        with pytest.raises(QueryTimeoutError, match=r"after 0\.3 s"):
            workers.run(index, Query(RUNAWAY), {}, 0.3)
        assert set(psutil.Process().children()) <= before
        assert workers.run(index, Query("ASK {}"), {}, None)


def test_a_query_that_piles_up_rows_is_stopped(index):
    with Workers(max_memory=2**24) as workers, pytest.raises(QueryError, match="16 MB of memory"):
        workers.run(index, Query(f"SELECT * {CROSS_PRODUCT} ORDER BY ?a"), {}, None)


def test_an_endless_result_is_refused_not_cut_short(index, monkeypatch):
    monkeypatch.setattr(evaluation, "MAX_RESULT_BYTES", 2**20)
    with pytest.raises(QueryError, match="larger than 1 MB"):
        evaluation.evaluate(open_store(index), Query(f"SELECT * {CROSS_PRODUCT}"), {})


def test_a_query_that_crashes_the_engine_harms_no_other(ask):
    with pytest.raises(QueryError, match="nested"):
        ask("ASK " + "{" * 100_000 + "}" * 100_000)
    assert ask("ASK {}")


def test_a_runaway_ends_when_its_caller_is_killed(index):
    script = f"from kg.query import run_query; run_query({str(index)!r}, {RUNAWAY!r}, timeout=None)"
    with subprocess.Popen([sys.executable, "-c", script]) as caller:
        busy = []
        while not busy and not psutil.wait_procs([psutil.Process(caller.pid)], 0.1)[0]:
            busy = [child for child in psutil.Process(caller.pid).children() if child.cpu_times().user > 1]
        caller.kill()
    _, left = psutil.wait_procs(busy, 10)
    running = [worker for worker in left if worker.status() != psutil.STATUS_ZOMBIE]
    for worker in running:
        worker.kill()
    assert busy
    assert not running
