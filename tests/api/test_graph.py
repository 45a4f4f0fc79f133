import copy
import subprocess
import sys

import pytest

import kg
from kg.errors import InputError, NoGraphError, NotFoundError

LORA = "hu2022-lora"


@pytest.fixture(scope="module")
def graph(demo_graph):
    return kg.Graph(demo_graph)


def test_a_query_imports_nothing_heavy(demo_graph):
    script = "import kg, sys; kg.Graph(sys.argv[1]).query('ASK { ?s ?p ?o }'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script, demo_graph], text=True).split()
    assert not {"numpy", "spacy", "rdflib", "networkx", "filelock", "kg.sources", "kg.link"} & set(modules)


def test_the_folder_comes_from_the_environment(demo_graph, monkeypatch):
    monkeypatch.setenv("KG_GRAPH", str(demo_graph))
    assert "60 papers" in repr(kg.Graph())


def test_opening_no_graph_says_so_and_makes_nothing(tmp_path):
    with pytest.raises(NoGraphError, match="kg build"):
        kg.Graph(tmp_path / "graph")
    assert list(tmp_path.iterdir()) == []


def test_a_query_takes_parameters_and_gives_a_dataframe(graph):
    result = graph.query("SELECT ?year { ?p dcterms:identifier ?id ; kg:year ?year }", id=LORA)
    assert result.to_pandas().to_dict("records") == [{"year": 2022}]


def test_rows_become_dataframes_even_when_there_are_none(graph):
    assert len(graph.papers.to_pandas()) == 60
    assert len(graph.evidence().to_pandas()) == len(graph.records.edges)
    assert "label" in graph.search("xyzzy").to_pandas().columns
    assert copy.deepcopy(graph.related(LORA)).to_pandas()["score"].is_monotonic_decreasing


def test_related_papers_come_with_reasons_at_any_depth(graph):
    few, many = graph.related(LORA, top=3), graph.related(graph.paper(LORA), top=25)
    assert "dettmers2023-qlora" in [paper.id for paper in few if paper.shared]
    assert many[:3] == few
    assert len(many) > 10


def test_a_draft_finds_its_neighbours(graph):
    nearest = graph.related(
        text="A graph neural network for node classification on Cora and Citeseer.", top=2
    )
    assert {paper.id for paper in nearest} == {"kipf2017-gcn", "velickovic2018-gat"}


@pytest.mark.parametrize(
    "arguments", [{}, {"paper": LORA, "text": "both"}, {"text": " "}, {"paper": LORA, "top": 0}]
)
def test_related_refuses_what_it_cannot_answer(graph, arguments):
    with pytest.raises(InputError):
        graph.related(**arguments)


def test_an_entity_and_its_papers_are_found_by_any_name(graph):
    short, long = graph.search("llm"), graph.search("Large-Language Models")
    assert short[0] == long[0]
    assert "brown2020-gpt3" in [hit.id for hit in short]  # it never writes "LLM"


@pytest.mark.parametrize(
    "words, id",
    [
        ("velickovic", "velickovic2018-gat"),
        ("attention all you need", "vaswani2017-transformer"),
        ("arXiv:2106.09685", LORA),
        ("kaiming 2016", "he2016-resnet"),
        ("elastic deform", "ronneberger2015-unet"),
    ],
)
def test_a_paper_is_found_by_author_title_identifier_or_abstract(graph, words, id):
    assert next(hit.id for hit in graph.search(words) if hit.kind == "paper") == id


def test_a_short_word_matches_only_whole(graph):
    assert not graph.search("ela")


def test_every_edge_has_a_sentence_from_its_paper(graph):
    assert all(edge.sentence in graph.paper(edge.paper).text for edge in graph.evidence())


def test_an_unknown_name_is_refused_with_what_comes_near(graph):
    with pytest.raises(NotFoundError, match="vaswani2017-transformer"):
        graph.show("attention is all")


@pytest.mark.parametrize(("typed", "meant"), [("ImagNet", "ImageNet"), ("hu2202-lora", LORA)])
def test_a_slip_of_the_hand_gets_did_you_mean(graph, typed, meant):
    with pytest.raises(NotFoundError, match=f"Did you mean '{meant}'"):
        graph.show(typed)


def test_the_graph_opens_in_networkx_and_rdflib(small_graph):
    graph = kg.Graph(small_graph)
    assert sum(kind == "paper" for _, kind in graph.to_networkx().nodes(data="kind")) == 8
    assert len(graph.to_rdflib()) == graph.query("SELECT (COUNT(*) AS ?n) { ?s ?p ?o }")[0]["n"]


def test_a_network_shows_inline(graph):
    assert "<iframe" in graph.network("large language models", LORA)._repr_html_()


def test_an_export_never_overwrites_the_graph(small_graph, tmp_path):
    graph = kg.Graph(small_graph)
    [file] = graph.export("bibtex", tmp_path / "one.bib", papers=["https://arxiv.org/abs/1706.03762"])
    assert file.read_text("utf-8").count("title") >= 1
    for name in ("graph.ttl", "library.sqlite", "corrections.toml"):
        with pytest.raises(kg.KgError, match="belongs to the graph"):
            graph.export("turtle", small_graph / name)


def test_reviewers_leave_out_the_authors_that_are_named(graph):
    best, *_ = graph.reviewers(LORA, top=3)
    assert best.name not in graph.reviewers(LORA, authors=best.name).to_pandas()["name"].tolist()
    assert set(best.papers) <= {paper.id for paper in graph.related(LORA, top=50)}


def test_a_draft_names_entities_of_the_graph(graph):
    assert "CIFAR-10" in [entity.label for entity in graph.entities_in("We train a ResNet on CIFAR-10.")]
    assert "CIFAR-10" not in [entity.label for entity in graph.entities_in("We train a ResNet on ImageNet.")]


def test_papers_are_chosen_by_topic_and_become_bibtex(graph):
    wide, narrow = graph.papers_about("generative models"), graph.papers_about("diffusion models", "CIFAR-10")
    assert graph.paper("ho2020-ddpm") in narrow
    assert set(narrow) < set(wide)
    assert graph.to_bibtex(narrow).count("\n  title = ") == len(narrow)
    assert graph.to_bibtex(LORA) == graph.to_bibtex([LORA, graph.paper(LORA)])
    with pytest.raises(NotFoundError, match="No entity"):
        graph.papers_about(LORA)


def test_a_bare_turtle_file_can_be_queried_and_says_what_it_cannot_do(demo_graph):
    published = kg.Graph(demo_graph / "graph.ttl")
    assert published.query("ASK { ?paper a kg:Paper }")
    with pytest.raises(NoGraphError, match="only be queried and validated"):
        published.search("LoRA")
