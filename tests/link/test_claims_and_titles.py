import pytest

from kg.records import Claims


def test_the_contribution_and_the_result_are_kept_word_for_word(linked):
    graph = linked(
        a="Kelp\nPrior work outperforms people by 5%. We propose [technique proposes | ReefNet], a counter. "
        "It has two parts. ReefNet outperforms the baselines by 12%. Our code is available at github.com/x."
    ).graph
    assert graph.claims["a"] == Claims(
        "We propose ReefNet, a counter.", "ReefNet outperforms the baselines by 12%."
    )


def test_a_paper_that_proposes_nothing_has_its_first_finding_as_its_contribution(linked):
    claims = linked(
        a="Kelp\nKelp grows. We prove that counting it is hard. We also show a bound."
    ).graph.claims
    assert claims["a"] == Claims("We prove that counting it is hard.", "We also show a bound.")


@pytest.mark.parametrize("text", ["A title alone\n", "Kelp\nKelp grows in the sea. It is brown."])
def test_claims_that_are_not_stated_stay_empty(linked, text):
    assert linked(a=text).graph.claims["a"] == Claims("", "")


@pytest.mark.parametrize(
    ("text", "title"),
    [
        (
            "We propose [technique proposes | Sparse Kelp Routing | SKR] (SKR) "
            "for [task studies | offline RL].",
            "SKR: Sparse Kelp Routing for offline reinforcement learning",
        ),
        (
            "We present [technique proposes | ReefNet], a novel diffusion model for kelp that runs fast.",
            "ReefNet: diffusion model for kelp",
        ),
        (
            "[technique studies | LLMs] suffer from [concept studies | catastrophic forgetting].",
            "Catastrophic forgetting in large language models",
        ),
        (
            "Kelp is brown. In this paper, we study how kelp grows in cold seas, and why.",
            "How kelp grows in cold seas",
        ),
        ("We present KelpGPT, a new counter of kelp that is fast.", "KelpGPT: counter of kelp"),
        ("Kelp grows quickly in cold seas. It is brown.", "Kelp grows quickly in cold seas"),
    ],
)
def test_an_untitled_paper_gets_a_telling_title(linked, text, title):
    paper = linked(a=text).graph.papers["a"]
    assert (paper.title, paper.title_is_made_up) == (title, True)


@pytest.mark.parametrize("abstract", ["word " * 500, "海" * 2000, "...", "the"])
def test_a_made_up_title_is_short_and_never_empty(linked, abstract):
    assert 0 < len(linked(a=abstract).graph.papers["a"].title) < 120


def test_a_given_title_is_kept(linked):
    assert (
        linked(a="On Kelp\nWe propose [technique proposes | ReefNet].").graph.papers["a"].title == "On Kelp"
    )


def test_a_long_run_of_words_before_a_name_is_read_without_hanging(linked):
    text = f"We propose a {'extraordinarily ' * 9}; which is called [technique proposes | ReefNet]."
    assert linked(a=text).graph.papers["a"].title.startswith("ReefNet")


def test_a_made_up_title_does_not_end_halfway_through_a_preposition(linked):
    text = "We derive precise [concept studies | scaling laws] with respect to sample size. It helps."
    assert linked(a=text).graph.papers["a"].title == "Precise scaling laws"
