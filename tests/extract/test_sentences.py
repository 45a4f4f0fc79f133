import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.vocab import Vocab

from kg.extract.pipeline import SpaceTokenizer


@pytest.fixture(scope="module")
def sentences():
    nlp = spacy.blank("en")
    nlp.add_pipe("kg_sentences")
    return lambda text: [sentence.text.strip() for sentence in nlp(text).sents]


@pytest.mark.parametrize(
    "expected",
    [
        ["We beat Li et al. (2020) by 2.5 points.", "It is fast."],
        ["Large models, e.g. GPT-4, fail.", "Why?", "Nobody knows!"],
        ["We compare CNNs vs. Transformers on U.S. Census data.", "iGPT wins.", "β-VAE loses."],
        ['They call it "grokking."', "We explain it."],
    ],
)
def test_sentences_end_only_where_a_reader_would_end_them(sentences, expected):
    assert sentences(" ".join(expected)) == expected


def test_a_title_is_a_sentence_without_a_full_stop(sentences):
    assert sentences("A title\nwe begin here.") == ["A title", "we begin here."]


@settings(derandomize=True, max_examples=200)
@given(st.text(" \nab.\t"))
def test_the_build_tokenizer_keeps_every_character(text):
    assert SpaceTokenizer(Vocab())(text).text == text
