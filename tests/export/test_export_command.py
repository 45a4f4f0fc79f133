import io
import shutil

import networkx as nx
import pandas
import pytest
from click.testing import CliRunner

import kg
from kg.cli import main


@pytest.fixture
def export(demo_graph):
    def run(*args, status=0, graph=demo_graph):
        result = CliRunner().invoke(main, ["export", "-g", str(graph), *map(str, args)])
        assert result.exit_code == status, result.output
        assert result.exception is None or isinstance(result.exception, SystemExit)
        return result

    return run


def ids(result):
    return list(pandas.read_csv(io.BytesIO(result.stdout_bytes))["id"])


def test_the_format_comes_from_the_extension(export, demo_graph, tmp_path):
    result = export("-o", tmp_path / "map.gexf")
    assert (result.stdout, "map.gexf" in result.stderr) == ("", True)
    loaded, network = nx.read_gexf(tmp_path / "map.gexf"), kg.Graph(demo_graph).to_networkx()
    assert (set(loaded), loaded.number_of_edges()) == (set(network), network.number_of_edges())


def test_named_papers_come_first_and_then_those_about_an_entity(export):
    listed = ids(export("-f", "csv", "-o", "-", "--paper", "Mask R-CNN", "--about", "generative models"))
    assert listed[0] == "he2017-mask-rcnn"
    assert {"ho2020-ddpm", "goodfellow2014-gan"} < set(listed)
    assert "schulman2017-ppo" not in listed


def test_top_keeps_the_papers_that_are_most_focused_on_the_topic(export):
    about = ("-f", "csv", "-o", "-", "--about", "Transformer")
    everything, first = ids(export(*about)), ids(export(*about, "--top", 3))
    assert first == everything[:3] != sorted(everything)[:3]
    export("-f", "csv", "-o", "-", "--top", 3, status=2)


def test_two_entities_narrow_the_list(export):
    one, both = (
        set(ids(export("-f", "csv", "-o", "-", "--about", "diffusion models", *more)))
        for more in ([], ["--about", "CIFAR-10"])
    )
    assert "ho2020-ddpm" in both
    assert both < one


@pytest.mark.parametrize(
    "choice", [["--paper", "nothing"], ["--about", "nothing"], ["--about", "LoRA", "--about", "COCO"]]
)
def test_a_choice_that_finds_no_paper_writes_nothing(export, tmp_path, choice):
    export("-o", tmp_path / "out.csv", *choice, status=1)
    assert not (tmp_path / "out.csv").exists()


@pytest.mark.parametrize(
    "args", [["-o", "out"], ["-f", "pdf", "-o", "out"], ["-f", "neo4j", "-o", "-"], ["-f", "csv"]]
)
def test_wrong_usage_is_refused(export, args):
    assert export(*args, status=2).stdout == ""


def test_no_file_of_the_graph_can_be_written_over_but_one_can_be_added(export, demo_graph, tmp_path):
    graph = shutil.copytree(demo_graph, tmp_path / "copy")
    for path in graph.iterdir():
        assert "belongs to the graph" in export("-f", "csv", "-o", path, graph=graph, status=1).stderr
    export("-o", graph / "papers.csv", graph=graph)
    assert len(pandas.read_csv(graph / "papers.csv")) == 60
