import math
import shutil

import numpy as np
import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc

import kg.extract.pipeline  # noqa: F401
from kg.errors import ModelError
from kg.extract import CONFIDENCE_FLOOR, extract, model_version
from kg.extract.model_folder import PACKAGED_MODEL

TEXT = (
    "Quartzline: Pruned Routing for Image Classification\n"
    "Convolutional neural networks (CNNs) are costly to run. "
    "We propose Quartzline, a pruning method for CNNs that is trained with knowledge distillation. "
    "On ImageNet and CIFAR-100, Quartzline outperforms MobileNetV2 in top-1 accuracy."
)


def by_form(extraction):
    return {form: term for term in extraction.terms for form in term.forms if term.confidence >= 0.5}


@pytest.fixture(scope="module")
def extraction():
    return next(extract([TEXT]))


@pytest.mark.parametrize(
    ("form", "kind", "role"),
    [
        ("Quartzline", "technique", "proposes"),
        ("knowledge distillation", "technique", "uses"),
        ("ImageNet", "dataset", "uses"),
        ("MobileNetV2", "technique", "compares"),
        ("top-1 accuracy", "metric", "uses"),
        ("Image Classification", "task", "studies"),
    ],
)
def test_terms_have_their_type_and_role(extraction, form, kind, role):
    term = by_form(extraction)[form]
    assert (term.type, term.role) == (kind, role)


def test_an_abbreviation_is_a_form_of_its_long_name(extraction):
    assert by_form(extraction)["CNNs"].forms == ("Convolutional neural networks", "CNNs")


def test_the_sentence_is_the_one_that_shows_the_role(extraction):
    assert TEXT[slice(*by_form(extraction)["Quartzline"].sentence)].startswith("We propose Quartzline")


@pytest.mark.parametrize(
    "filler", ["We describe the study in detail here. " * 200, "word " * 1500 + "ends. "]
)
def test_text_longer_than_the_window_is_read_to_its_end(filler):
    found = by_form(next(extract([f"\nWe train on MNIST. {filler}We evaluate on the ImageNet dataset."])))
    assert {"MNIST", "ImageNet"} <= found.keys()


def test_a_result_depends_on_neither_threads_nor_other_texts(extraction):
    others = [f"\nWe study {topic}." for topic in ("graphs", "fairness", "speech recognition")]
    assert list(extract([*others, TEXT, *others], threads=3))[3] == extraction
    assert next(extract([TEXT], threads=1)) == extraction


def test_vectors_are_nearer_for_texts_on_one_topic():
    texts = [
        TEXT,
        "\nWe compress vision networks by removing unimportant filters.",
        "\nWe prove regret bounds for contextual bandits.",
    ]
    own, near, far = (np.frombuffer(e.vector, "<f2").astype(float) for e in extract(texts))
    assert math.isclose(own @ own, 1, abs_tol=0.01)
    assert own @ near > own @ far + 0.1


@settings(derandomize=True, max_examples=40, deadline=None)
@given(
    st.lists(st.sampled_from(["BERT", " (", ")", ". ", "\n", " ", "MNIST", "😀", "-"]) | st.text(max_size=6))
)
def test_any_text_gives_terms_that_stand_in_it(parts):
    text = "".join(parts)
    for term in next(extract([text])).terms:
        assert {text[start:end] for start, end in term.mentions} == set(term.forms)
        assert CONFIDENCE_FLOOR <= term.confidence <= 1


def test_the_components_work_in_a_users_own_pipeline():
    nlp = spacy.blank("en")
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "MINE", "pattern": "ImageNet"}])
    for name in ("kg_sentences", "kg_abbreviations", "kg_entities"):
        nlp.add_pipe(name)
    doc = Doc(nlp.vocab).from_bytes(nlp(TEXT).to_bytes())
    entities = {span.text: span for span in doc.ents}
    assert (entities["Quartzline"].label_, entities["Quartzline"]._.kg_role) == ("TECHNIQUE", "proposes")
    assert entities["ImageNet"].label_ == "MINE"
    assert ("ImageNet", "DATASET") in [(span.text, span.label_) for span in doc.spans["kg"]]
    assert any("CNNs" in term.forms for term in doc._.kg_terms)


def test_the_version_follows_the_files_and_not_their_place(tmp_path):
    copy = shutil.copytree(PACKAGED_MODEL, tmp_path / "model")
    assert model_version(copy) == model_version()
    (copy / "config.json").write_bytes((copy / "config.json").read_bytes() + b"\n")
    assert model_version(copy) != model_version()


@pytest.mark.parametrize("name", ["config.json", "lexicon.npz", "model.onnx", "tokenizer.json"])
def test_a_damaged_or_missing_model_file_is_a_clear_error(tmp_path, name):
    copy = shutil.copytree(PACKAGED_MODEL, tmp_path / "model")
    (copy / name).write_bytes(b"not a model")
    with pytest.raises(ModelError, match="model"):
        next(extract([TEXT], model=copy))
    (copy / name).unlink()
    with pytest.raises(ModelError, match=f"lacks {name}"):
        model_version(copy)
