import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.extract.abbreviations import abbreviations_in


@pytest.mark.parametrize(
    ("text", "short", "long"),
    [
        ("We study large language models (LLMs).", "LLMs", "large language models"),
        ("It needs out-of-distribution (OOD) data.", "OOD", "out-of-distribution"),
        ("We use Low-Rank Adaptation (LoRA; Hu, 2022).", "LoRA", "Low-Rank Adaptation"),
        ("A new neural network (NN) helps.", "NN", "neural network"),
        ("With learning from demonstration (LD) it works.", "LD", "learning from demonstration"),
        ("We propose SPR (Sparse Policy Routing).", "SPR", "Sparse Policy Routing"),
        ('We call it "sparse policy routing" (SPR).', "SPR", "sparse policy routing"),
    ],
)
def test_a_definition_is_found_either_way_round(text, short, long):
    assert abbreviations_in(text) == ((short, long),)


@pytest.mark.parametrize(
    "text",
    [
        "It wins on images (CIFAR-10).",
        "As Li showed (2020).",
        "Two steps (i) and (ii).",
        "Many models. Results (MMR).",
    ],
)
def test_other_brackets_define_nothing(text):
    assert abbreviations_in(text) == ()


@settings(derandomize=True, max_examples=300)
@given(st.text("aAbBsİß1 -()\n.'"))
def test_both_forms_stand_in_the_text(text):
    assert all(short in text and long in text for short, long in abbreviations_in(text))
