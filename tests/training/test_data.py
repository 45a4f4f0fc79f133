import json
from pathlib import Path

import msgspec
import numpy as np

from kg.extract.lexicon import PAPERS, SEEN, TYPE_COUNTS, Lexicon
from kg.extract.words import split_words
from kg.records import Term
from training.examples import Example, Label, locate
from training.lexicon import write_lexicon
from training.score import f1_scores
from training.targets import blend

LABELS = Path(__file__).resolve().parents[2] / "training/labels"


def labelled(text, *forms, role="uses"):
    return Example("p", text, "labelled", tuple(Label("technique", role, names) for names in forms))


def mentions(example):
    words = split_words(example.text)
    spans = sorted(locate(example).spans.tolist())
    return [example.text[words[first][0] : words[first + width - 1][1]] for first, width in spans]


def test_a_form_is_found_in_every_spelling_but_not_inside_a_longer_one():
    example = labelled(
        "Fine-Tuning\nSparse finetuning beats fine tuning.", ("fine-tuning",), ("sparse finetuning",)
    )
    assert mentions(example) == ["Fine-Tuning", "Sparse finetuning", "fine tuning"]


def test_a_short_abbreviation_does_not_match_a_common_word():
    assert mentions(labelled("\nThis is importance sampling (IS).", ("importance sampling", "IS"))) == [
        "importance sampling",
        "IS",
    ]


def test_an_opinion_has_a_say_only_on_spans_that_it_believes_in():
    text = "\nBERT beats ELMo."
    target = blend(
        [locate(labelled(text, ("BERT",), ("ELMo",))), locate(labelled(text, ("BERT",), role="studies"))]
    )
    assert target.mention.tolist() == [1, 0.5]
    assert np.array_equal(target.role, [[0, 0, 0.5, 0.5, 0], [0, 0, 0, 1, 0]])


def test_the_lexicon_counts_papers_and_labels_but_not_held_out_ones(tmp_path):
    text = "Title\nWe use dropout layers."
    examples = [
        labelled(text, ("dropout",)),
        labelled(text),
        Example("u", text, "unlabelled"),
        msgspec.structs.replace(labelled(text, ("dropout",)), part="held_out"),
    ]
    (tmp_path / "examples.jsonl").write_bytes(msgspec.json.Encoder().encode_lines(examples))
    write_lexicon(tmp_path, tmp_path / "lexicon.npz")
    known, unknown = Lexicon(tmp_path / "lexicon.npz").counts(["dropout", "pruning"])
    assert (known[PAPERS], known[SEEN], known[TYPE_COUNTS].sum()) == (3, 2, 1)
    assert not unknown.any()


def test_a_right_name_with_the_wrong_role_counts_only_as_found_and_typed():
    term = Term(("GANs",), "technique", "studies", 0.9, (), (), (0, 0))
    scores = f1_scores([([term], labelled("", ("GAN",), ("VAE",)).entities)])
    assert (scores["entity"], scores["typed"], scores["typed_role"]) == (0.667, 0.667, 0)


def test_no_scored_paper_has_training_labels():
    excluded = set((LABELS / "excluded.txt").read_text().split())
    ids = {
        json.loads(line)["id"] for path in LABELS.glob("*.jsonl") for line in path.read_bytes().splitlines()
    }
    assert len(excluded) == 200
    assert excluded.isdisjoint(ids)
