import re
from pathlib import Path

import kg


def test_every_paper_has_a_link_and_says_that_its_summary_is_not_its_abstract(sample_rows):
    assert len({row["url"] for row in sample_rows}) == len(sample_rows) == 60
    for row in sample_rows:
        submitted = 2000 + int(re.fullmatch(r"https://arxiv.org/abs/(\d\d)\d\d\.\d{4,5}", row["url"])[1])
        assert submitted <= row["year"] <= submitted + 1
        assert row["note"].startswith("Not the authors' abstract")


def test_the_sample_shows_themes_and_lineage(demo_graph):
    graph = kg.Graph(demo_graph).records
    assert len(graph.papers) == 60
    assert len(graph.themes) >= 4
    assert ("dettmers2023-qlora", "hu2022-lora") in {(step.paper, step.origin) for step in graph.lineage}


def test_the_turtle_in_exports_is_the_samples_and_is_valid(sample_rows):
    graph = kg.Graph(Path(__file__).resolve().parents[2] / "exports/sample")
    titles = graph.query("SELECT ?title { ?paper a kg:Paper ; dcterms:title ?title }")
    assert {row["title"] for row in titles} == {row["title"] for row in sample_rows}
    assert graph.validate().conforms
