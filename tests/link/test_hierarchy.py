import pytest


def ancestors(linked, name, kind):
    result = linked(a=f"We use [{kind} uses | {name}] here.")
    return result.ancestors(result.entity("a"))


@pytest.mark.parametrize(
    ("name", "kind", "ancestor"),
    [
        ("offline RL", "task", "reinforcement learning"),
        ("GPT-4", "technique", "large language models"),
        ("underwater semantic segmentation", "task", "semantic segmentation"),
        ("offline underwater reinforcement learning", "task", "offline reinforcement learning"),
        ("contrastive learning with kelp", "technique", "contrastive learning"),
        ("semi-supervised kelp knowledge distillation", "technique", "knowledge distillation"),
        ("federated kelp counting", "task", "federated learning"),
        ("LLM-based kelp counting", "task", "large language models"),
        ("diffusion kelp sampler", "technique", "diffusion models"),
        ("Llama-9-2B", "technique", "Llama"),
        ("ImageNet-Kelp", "dataset", "ImageNet"),
        ("KelpNeRF", "technique", "NeRF"),
        ("FedKelp", "technique", "federated learning"),
    ],
)
def test_a_name_is_found_under_its_topic(linked, name, kind, ancestor):
    assert ancestor in ancestors(linked, name, kind)


@pytest.mark.parametrize(
    ("name", "kind", "stranger"),
    [
        ("kelp non-convex optimization", "task", "convex optimization"),
        ("kelp semi-supervised learning", "task", "supervised learning"),
        ("attention-free kelp counting", "technique", "attention"),
        ("heat diffusion", "concept", "diffusion models"),
        ("kelp regret", "dataset", "regret"),
    ],
)
def test_a_name_is_not_put_under_what_it_denies_or_merely_resembles(linked, name, kind, stranger):
    assert stranger not in ancestors(linked, name, kind)


@pytest.mark.parametrize(
    "text",
    [
        "We propose [technique proposes | Quokka], a novel diffusion model for kelp that runs fast.",
        "We propose a latent diffusion model, called [technique proposes | Quokka].",
        "[technique proposes | Quokka]: A Diffusion Model for Kelp\nIt runs fast.",
        "We propose [technique proposes | Kelp Diffusion Models | KDM] (KDM).",
    ],
)
def test_a_proposed_thing_is_the_kind_that_its_paper_says(linked, text):
    result = linked(a=text)
    assert "diffusion models" in result.ancestors(result.entity("a"))


def test_what_a_proposed_thing_is_compared_with_is_not_its_parent(linked):
    result = linked(a="We propose [technique proposes | Quokka], a method that beats diffusion models.")
    assert result.entity("a").broader == ()


def test_a_phrase_that_several_papers_use_is_a_parent_too(linked):
    common = "We study [task studies | kelp counting]."
    result = linked(a=common, b=common, c="We study [task studies | nocturnal kelp counting].")
    assert result.entity("c").broader == (result.entity("a").id,)


def test_ancestors_are_in_the_graph_without_edges_and_no_link_is_implied_by_another(linked):
    result = linked(a="We study [task studies | LLM-based underwater offline RL].")
    assert "reinforcement-learning" in result.graph.entities
    assert "reinforcement-learning" not in result.entity("a").broader
