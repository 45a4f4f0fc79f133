"""Each packaged query against the answers that `known_graph.py` was made to have."""

import pytest
import rdflib
from msgspec.structs import replace

from kg.filenames import TURTLE_FILES
from kg.query import packaged_queries, read_query, run_query
from kg.query.binding import values_blocks
from kg.query.table import tabulate
from kg.query.tokens import tokenize
from kg.rdf import write_turtle
from kg.records import KnowledgeGraph, Settings
from tests.rdf.known_graph import known_graph

DIFFUSION = {"topic": "diffusion models"}
# query, parameters, columns, rows
ANSWERS = [
    ("papers-on-topic", DIFFUSION, "paper through",
     ["paper:a DDIM", "paper:b diffusion models", "paper:c Stable Diffusion", "paper:e latent diffusion"]),
    ("papers-on-topic", DIFFUSION | {"role": "mentions"}, "paper", ["paper:d"]),
    ("papers-on-topic", {"topic": "forecasting"}, "paper year", ["paper:f 2023", "paper:t not stated"]),
    ("subtopics", DIFFUSION, "name papers", ["latent diffusion 2", "DDIM 1"]),
    ("technique-on-dataset", {"technique": "DMs", "dataset": "CIFAR-10"}, "paper",
     ["paper:a", "paper:b", "paper:c"]),
    ("technique-on-dataset", {"technique": "NeRF", "dataset": "LoRA"}, "paper", ["paper:j"]),
    ("technique-on-dataset", {"technique": "LoRA", "dataset": "LoRA"}, "paper", []),
    ("top-entities", {"type": "metric"}, "name papers generic", ["accuracy 4 true", "FID 1 false"]),
    ("top-entities", {"role": "uses"}, "name papers directly",
     ["NeRF 15 15", "GAN 4 4", "diffusion models 3 1", "latent diffusion 2 1", "DDIM 1 1", "LoRA 1 1",
      "Stable Diffusion 1 1"]),
    ("datasets-and-metrics", {"task": "image generation"}, "kind name papers",
     ["dataset CIFAR-10 2", "metric accuracy 2", "metric FID 1"]),
    ("datasets-and-metrics", {"task": "forecasting"}, "kind name papers",
     ["dataset not stated 2", "metric accuracy 1"]),
    ("comparisons", DIFFUSION, "name papers", ["GAN 1"]),
    ("comparisons", {"topic": "forecasting"}, "name papers", ["not stated 2"]),
    ("proposals", {"topic": "GAN"}, "name type paper",
     ["LoRA kg:Technique paper:g", "LoRA kg:Dataset paper:j"]),
    ("origin", {"entity": "LoRA"}, "type finding paper",
     ["kg:Technique probably introduced in paper:g", "kg:Dataset probably introduced in paper:j"]),
    ("origin", {"entity": "diffusion models"}, "finding paper year", ["earliest mention here paper:d 2023"]),
    ("builds-on", {"entity": "LoRA"}, "paper role probablyBuildsOn", ["paper:c kg:uses paper:g"]),
    ("builds-on", {"entity": "DDIM"}, "paper probablyBuildsOn", ["paper:a origin not known"]),
    ("trends", {}, "name before after change",
     ["diffusion models 0 4 100", "image generation 0 3 75", "NeRF 0 3 75", "CIFAR-10 1 3 41.7"]),
    ("trends", {"direction": "falling"}, "name before after change", ["GAN 3 1 -75"]),
    ("trends", {"since": 2023, "direction": "falling"}, "name before after change", ["GAN 1 3 -50"]),
    ("trends", {"since": 2030}, "name", ["nothing to compare"]),
    ("topic-by-year", {"topic": "NeRF"}, "venue year papers of percent",
     ["CVPR 2023 12 12 100", "ICLR 2022 0 1 0", "ICLR 2023 0 2 0", "ICLR 2024 3 4 75",
      "not stated not stated 0 1 0"]),
    ("entities-by-column", {"column": "decision"}, "name value papers of",
     ["image generation Oral 1 2", "image generation Poster 1 4", "image generation not stated 1 14",
      "forecasting Poster 1 4", "forecasting not stated 1 14"]),
    ("entities-by-column", {"column": "year", "type": "metric"}, "name value papers of", ["FID 2024 1 4"]),
    ("authors-on-topic", DIFFUSION, "name papers", ["Ada Example 2", "Bo Sample 1"]),
    ("evidence", {"entity": "low-rank adaptation", "paper": "c"}, "role sentence",
     ["kg:uses PROSE: c uses lora."]),
    ("evidence", {"entity": "forecasting"}, "source", ["paper:f", "paper:t"]),
    ("papers-with-code", {}, "paper code",
     ["paper:a https://example.org/a.git", "paper:d https://example.org/d.git"]),
    ("papers-with-code", DIFFUSION, "paper", ["paper:a"]),
    ("themes", {}, "name papers partOf", ["Images 3", "Fast 1 Images"]),
    ("overview", {}, "what papers of",
     ["have a venue 19 20", "have a year 19 20", "name a technique 19 20", "name a dataset 5 20",
      "name a metric 5 20", "name a task 5 20", "name what they propose 4 20", "link to code 2 20",
      "name a comparison 1 20", "name a concept 0 20"]),
]  # fmt: skip
IN_SPARQL = {
    "role": "kg:{}".format,
    "type": lambda name: f"kg:{name.capitalize()}",
    "column": lambda name: "kg:year" if name == "year" else f"field:{name}",
    "since": str,
}


def cells(result, columns):
    header, rows, _ = tabulate(result)
    return [" ".join(row[header.index(name)] for name in columns.split()).strip() for row in rows]


@pytest.fixture(scope="module")
def in_rdflib(turtle):
    graph = rdflib.Graph()
    for name in TURTLE_FILES:
        graph.parse(turtle / name)
    return graph


def edited(name, parameters):
    """What a user gets by changing the VALUES lines of `kg query --show`."""
    text = read_query(name).text
    for block in reversed(list(values_blocks(text, tokenize(text)))):
        if block.name in parameters:
            value = IN_SPARQL.get(block.name, '"{}"'.format)(parameters[block.name])
            text = f"{text[: block.start]}VALUES ?{block.name} {{ {value} }}{text[block.end :]}"
    return read_query(text).standalone


def plain(term):
    value = None if term is None else term.toPython()
    return value if isinstance(value, str | int | None) else float(value)


@pytest.mark.parametrize(("name", "parameters", "columns", "rows"), ANSWERS)
def test_known_answers(ask, name, parameters, columns, rows):
    assert cells(ask(name, **parameters), columns) == rows


@pytest.mark.parametrize(("name", "parameters"), [answer[:2] for answer in ANSWERS])
def test_rdflib_gives_the_same_rows_from_the_turtle_alone(ask, in_rdflib, name, parameters):
    rows = [tuple(map(plain, row)) for row in in_rdflib.query(edited(name, parameters))]
    assert rows == ask(name, **parameters).rows


@pytest.mark.parametrize("name", packaged_queries())
def test_rdflib_agrees_where_the_graph_lacks_the_entity(ask, in_rdflib, name):
    """Without `HAVING`, rdflib makes one empty group of no solutions."""
    entities = (parameter.name for parameter in read_query(name).parameters if parameter.kind == "entity")
    text = edited(name, dict.fromkeys(entities, "no such thing"))
    assert [tuple(map(plain, row)) for row in in_rdflib.query(text)] == ask(text).rows


@pytest.mark.parametrize("name", packaged_queries())
def test_each_query_describes_itself_and_has_known_answers(ask, name):
    query = read_query(name)
    examples = {(block.name, block.content) for block in values_blocks(query.text, tokenize(query.text))}
    assert query.description.endswith(".")
    assert sorted(name for name, _ in examples) == sorted(parameter.name for parameter in query.parameters)
    assert not [warning for warning in ask(name).warnings if "ontology" in warning]
    assert name in {answer[0] for answer in ANSWERS}


def test_asking_only_for_uses_would_miss_papers(ask):
    narrow = 'SELECT ?p { ?p kg:uses/kg:name "diffusion models", "CIFAR-10" }'
    assert len(ask(narrow)) == 1
    assert len(ask("technique-on-dataset", technique="diffusion models", dataset="CIFAR-10")) == 3


def test_a_venue_present_in_one_period_makes_no_trend(ask):
    pooled = """SELECT (AVG(IF(EXISTS { ?p dcterms:subject entity:nerf }, 1, 0)) AS ?share)
                { ?p kg:year ?year } GROUP BY (?year = 2024 AS ?late) ORDER BY ?late"""
    assert ask(pooled).rows == [(0.8,), (0.75,)]
    assert "NeRF" in cells(ask("trends"), "name")
    assert "NeRF" not in cells(ask("trends", direction="falling"), "name")


@pytest.mark.parametrize(
    ("name", "parameters", "coverage"),
    [
        ("datasets-and-metrics", {"task": "image generation"}, "2 of 3 abstracts on the task name a dataset"),
        ("datasets-and-metrics", {"task": "forecasting"}, "0 of 2 abstracts on the task name a dataset"),
        ("technique-on-dataset", {"technique": "DMs", "dataset": "CIFAR-10"}, "3 of 4 abstracts"),
        ("comparisons", DIFFUSION, "1 of 4 abstracts on the topic name a comparison"),
        ("top-entities", {"type": "datasets"}, "5 of 20 abstracts"),
        ("subtopics", DIFFUSION, "3 of 4 abstracts"),
        ("authors-on-topic", DIFFUSION, "2 of 4 papers"),
        ("papers-with-code", DIFFUSION, "1 of 4 papers"),
        ("trends", {}, "3 papers before 2024 and 4 from then on, at the 1 venue"),
        ("trends", {"since": 2030}, "no venue has papers in both periods"),
    ],
)
def test_an_aggregate_says_what_it_rests_on(ask, name, parameters, coverage):
    assert ask(name, **parameters)[0]["coverage"].startswith(coverage)


def test_running_on_the_example_says_so(ask):
    assert "No topic was given" in ask("papers-on-topic").warnings[0]
    assert ask("papers-on-topic", **DIFFUSION).warnings == ()


def test_an_empty_graph_has_nothing_to_compare(tmp_path):
    write_turtle(KnowledgeGraph(papers={}, entities={}, edges=()), Settings(), tmp_path, model_version="")
    assert cells(run_query(tmp_path, "trends"), "name") == ["nothing to compare"]
    assert not run_query(tmp_path, "overview")


def test_a_known_origin_is_not_called_unknown_where_only_the_link_is_in_doubt(tmp_path):
    write_turtle(replace(known_graph(), lineage=()), Settings(), tmp_path, model_version="test")
    rows = run_query(tmp_path / "graph.ttl", "builds-on", parameters={"entity": "LoRA"})
    assert [row["probablyBuildsOn"] for row in rows] == ["link not sure"]
