import pytest

from kg.names import name_key


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Large Language Models", "large language model"),
        ("fine-tuning", "finetuning"),
        ("Fréchet distance", "Frechet Distances"),
        ("inductive biases", "inductive bias"),
        ("optimal policies", "optimal policy"),
        ("contrastive losses", "contrastive loss"),
        ("Nash equilibria", "Nash equilibrium"),
        ("GPUs", "GPU"),
        ("CIFAR 10", "CIFAR-10"),
    ],
)
def test_spellings_of_one_name_share_a_key(one, other):
    assert name_key(one) == name_key(other)


@pytest.mark.parametrize(
    ("one", "other"), [("CIFAR-10", "CIFAR-100"), ("NAS", "NA"), ("C++", "C"), ("A*", "A"), ("扩散", "模型")]
)
def test_different_names_have_different_keys(one, other):
    assert name_key(one) != name_key(other)
