import pytest

from kg.link import find_entities, link_draft


@pytest.fixture(scope="module")
def graph(linked):
    return linked(
        a="We propose [technique proposes | ReefNet] for [task studies | kelp counting] "
        "with [technique uses | LLMs].",
        b="We study [concept studies | differential privacy | DP] (DP) with [technique uses | LoRA].",
        c="We study [concept studies | demographic parity | DP] (DP) "
        "and [concept uses | differential privacy].",
    ).graph


@pytest.mark.parametrize(
    ("name", "ids"),
    [
        ("llm", ["large-language-models"]),
        ("Low Rank Adaptation", ["lora"]),
        ("reefnet/a", ["reefnet/a"]),
        ("kelp-counting methods", ["kelp-counting"]),
        ("fine-tuning", ["fine-tuning"]),
        ("DP", ["differential-privacy", "demographic-parity"]),
        ("seaweed", []),
        (" ", []),
    ],
)
def test_entities_are_found_by_any_name_or_their_id_the_most_linked_first(graph, name, ids):
    assert [entity.id for entity in find_entities(graph, name)] == ids


def test_each_graph_is_searched_by_itself(graph, linked):
    assert find_entities(graph, "LoRA")
    assert not find_entities(linked(a="Nothing.").graph, "LoRA")


def test_a_draft_links_to_the_entities_that_the_graph_has(graph, extraction_of):
    draft, extraction = extraction_of(
        "We beat [technique compares | ReefNet] with a [technique uses | large language model] under "
        "[concept uses | DP] on [dataset uses | KelpSet] by [technique uses 0.2 | LoRA]."
    )
    edges = link_draft(graph, draft.text, extraction, min_confidence=0.5)
    assert [(edge.entity, edge.role) for edge in edges] == [
        ("large-language-models", "uses"),
        ("reefnet/a", "compares"),
    ]
