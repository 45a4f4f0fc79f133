import pytest

from kg.records import Lineage

ORIGIN = ("We propose [technique proposes | ReefNet] for kelp.", 2022)


@pytest.mark.parametrize("role", ["uses", "studies", "compares"])
def test_a_paper_is_linked_to_the_one_that_introduced_what_it_builds_on(linked, role):
    result = linked(a=ORIGIN, b=(f"We take [technique {role} | ReefNet] further.", 2023))
    assert result.graph.lineage == (Lineage("b", "a", "reefnet/a"),)
    assert result.entity("b").introduced_in == "a"


@pytest.mark.parametrize(
    "others",
    [
        {"b": ("Some use [technique mentions | ReefNet].", 2023)},
        {"b": ("We test on [dataset uses | ReefNet].", 2023)},
        {"b": ("We use [technique uses | REEFNET].", 2023)},
        {
            "b": ("We use [technique uses | ReefNet].", 2023),
            "c": ("We use [technique uses | ReefNet].", 2020),
        },
        {"b": ("We use [technique uses | ReefNet].", 2023), "c": ORIGIN},
        {"b": ("We use [technique uses | ReefNet] (Kelp et al., 2019).", 2023)},
    ],
    ids=[
        "only mentioned",
        "another type",
        "written otherwise",
        "named earlier",
        "proposed twice",
        "cited as older",
    ],
)
def test_a_doubtful_name_gets_no_link(linked, others):
    assert linked(a=ORIGIN, **others).graph.lineage == ()


def test_a_short_abbreviation_needs_the_same_expansion(linked):
    graph = linked(
        a=("We propose [technique proposes | Sparse Kelp Routing | SKR] (SKR).", 2022),
        b=("We use [technique uses | Sparse Kelp Routing | SKR] (SKR).", 2023),
        c=("We use [technique uses | soft kernel ranking | SKR] (SKR).", 2023),
        d=("We use [technique uses | SKR].", 2023),
    ).graph
    assert [link.paper for link in graph.lineage] == ["b"]


@pytest.mark.parametrize("phrase", ["kelp pooling", "contrastive learning"])
def test_a_general_term_has_no_origin(linked, phrase):
    result = linked(
        a=(f"We propose [technique proposes | {phrase}].", 2022), b=f"We use [technique uses | {phrase}]."
    )
    assert (result.graph.lineage, result.entity("a").introduced_in) == ((), None)


def test_a_known_thing_has_its_origin_only_in_a_paper_that_claims_the_name(linked):
    user = ("We use [technique uses | LoRA].", 2024)
    claiming = "[technique proposes | LoRA]: Low-Rank Adaptation\nIt is small."
    assert linked(a=(claiming, 2022), b=user).graph.lineage == (Lineage("b", "a", "lora"),)
    assert linked(a=("Ours is a faster [technique proposes | LoRA].", 2022), b=user).graph.lineage == ()


@pytest.mark.parametrize(
    "text",
    [
        "We propose [technique proposes | Xformer | Transformer], a Transformer for kelp.",
        "We propose [technique proposes | Transformer]-based counting.",
    ],
)
def test_a_new_thing_does_not_make_its_paper_the_origin_of_its_kind(linked, text):
    assert linked(a=text, b="We use a [technique uses | Transformer] here.").graph.lineage == ()


def test_a_paper_that_claims_the_name_too_is_no_follower_whatever_its_role(linked):
    assert linked(a=ORIGIN, b="We introduce [technique studies | ReefNet], a tokenizer.").graph.lineage == ()


def test_a_name_that_is_a_mere_word_needs_a_topic_in_common(linked):
    graph = linked(
        a=("We propose [technique proposes | Quokka] for [task studies | offline RL].", 2022),
        b="We beat [technique compares | Quokka] in [task studies | reinforcement learning].",
        c="We beat [technique compares | Quokka] in [task studies | speech recognition].",
    ).graph
    assert [link.paper for link in graph.lineage] == ["b"]


def test_a_namesake_of_a_known_thing_is_not_its_origin(linked):
    result = linked(
        a=("[technique proposes | DINO]: A GAN for Domain Translation\nIt translates.", 2021),
        b="We use [technique uses | DINO] features.",
    )
    assert (result.entity("a").id, result.entity("b").id, result.graph.lineage) == ("dino/a", "dino", ())
