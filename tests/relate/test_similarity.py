import os
import pickle
import random
import subprocess
import sys
import tracemalloc

import pytest
from msgspec.structs import replace

from kg.relate import Similarity, relate


def nearest(graph_and_vectors, id, top=10):
    return Similarity(*graph_and_vectors).to_paper(id, top)


def test_the_nearest_papers_are_of_the_same_field_best_first(planted):
    graph = relate(*planted(60))
    for id, neighbours in graph.related.items():
        field = id.split("-")[0]
        assert len(neighbours) == 10
        assert all(near.paper != id and near.paper.startswith(field) for near in neighbours)
        assert {near.shared for near in neighbours} == {(field,)}
        assert [near.score for near in neighbours] == sorted(
            (near.score for near in neighbours), reverse=True
        )


def test_one_paper_gets_the_same_answer_as_in_a_block(planted):
    similarity = Similarity(*planted(300))
    for id, stored in list(similarity.to_every_paper(10).items())[::7]:
        assert similarity.to_paper(id, 1000)[:10] == stored


def test_a_rare_entity_counts_for_more_than_a_common_one(written):
    papers = written({"me": "rare common", "a": "common", "b": "common", "c": "common", "z": "rare", "y": ""})
    assert [near.paper for near in nearest(papers, "me", 2)] == ["z", "a"]


def test_what_a_paper_studies_counts_for_more_than_what_it_mentions(written):
    papers = written({"me": "x:mentions y:studies", "a": "x", "b": "y"})
    assert nearest(papers, "me")[0].paper == "b"


def test_generic_entities_are_never_a_reason(written):
    papers = written(
        {"me": "accuracy lora", "a": "accuracy", "b": "accuracy lora"}, {"accuracy": {"generic": True}}
    )
    assert {near.paper: near.shared for near in nearest(papers, "me")} == {"a": (), "b": ("lora",)}


def test_a_shared_parent_is_a_reason_unless_its_subtopic_is_shared_too(written):
    facts = {"lora": {"broader": ("peft",)}, "adapters": {"broader": ("peft",)}, "peft": {}}
    papers = written({"me": "lora", "a": "adapters", "b": "lora", "c": "other"}, facts)
    assert [(near.paper, near.shared) for near in nearest(papers, "me", 2)] == [
        ("b", ("lora",)),
        ("a", ("peft",)),
    ]


def test_a_topic_of_both_papers_is_not_hidden_by_a_subtopic_that_both_mention(written):
    papers = written(dict.fromkeys("ab", "llm gpt:mentions"), {"gpt": {"broader": ("llm",)}})
    assert nearest(papers, "a")[0].shared == ("llm", "gpt")


def test_ties_go_to_the_first_id(written):
    papers = written(dict.fromkeys("fedcba", "same"))
    assert [near.paper for near in nearest(papers, "b", 3)] == ["a", "c", "d"]


def test_a_draft_finds_the_paper_that_it_copies_and_may_name_what_the_graph_lacks(planted):
    graph, vectors = planted(60)
    paper = graph.papers["botany-0-0001"]
    edges = [edge for edge in graph.edges if edge.paper == paper.id]
    edges.append(replace(edges[0], entity="unknown"))
    best, *_ = Similarity(graph, vectors).to_draft(f"{paper.text} unheard-of", vectors[paper.id], edges, 3)
    assert (best.paper, best.score, best.shared) == (paper.id, pytest.approx(1, abs=0.01), ("botany",))


def test_papers_without_words_or_entities_are_compared_by_their_vectors(planted):
    graph, vectors = planted(8, fields=2)
    bare = {id: replace(paper, title="?", abstract="") for id, paper in graph.papers.items()}
    graph = relate(replace(graph, papers=bare, entities={}, edges=()), vectors)
    assert graph.related["botany-0-0001"][0].paper.startswith("botany")
    assert graph.themes == {}


@pytest.mark.parametrize("count", [0, 1])
def test_a_graph_with_no_other_paper_has_no_neighbours(planted, count):
    graph = relate(*planted(count))
    assert list(graph.related.values()) == [()] * count


def test_results_depend_on_neither_order_nor_threads_nor_hash_seed(planted):
    graph, vectors = planted(500, fields=8, branches=3)
    expected = relate(graph, vectors)
    script = (
        "import pickle, sys; from kg.relate import relate;"
        "pickle.dump(relate(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)"
    )
    for number in ("1", "4"):
        papers = random.Random(number).sample(list(graph.papers.items()), len(graph.papers))
        shuffled = replace(graph, papers=dict(papers), edges=graph.edges[::-1])
        settings = dict.fromkeys(["PYTHONHASHSEED", "OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"], number)
        output = subprocess.check_output(
            [sys.executable, "-c", script], input=pickle.dumps((shuffled, vectors)), env=os.environ | settings
        )
        result = pickle.loads(output)
        assert list(result.related.items()) == list(expected.related.items())
        assert list(result.themes.items()) == list(expected.themes.items())


def test_memory_grows_in_step_with_the_papers(planted):
    def peak(count):
        similarity = Similarity(*planted(count))
        tracemalloc.start()
        try:
            similarity.to_every_paper(1)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(1800) < 4 * peak(600)
