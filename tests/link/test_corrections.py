import re

import pytest

from kg.errors import CorrectionsError
from kg.link import Corrections, corrections_template, read_corrections
from kg.records import Lineage

PAPERS = {
    "a": "Counting Kelp\nWe study [task studies | kelp counting] with [technique uses | LoRA] on "
    "[dataset uses | MS-COCO]. It needs Human Oversight.",
    "b": "We study [task studies | seaweed census] and [task studies | offline RL] on [dataset uses | COCO].",
    "c": "We prompt [technique uses | SAM] and [technique uses | LoRA].",
}


@pytest.fixture
def corrected(linked):
    return lambda rules: linked(rules=rules, **PAPERS)


def test_a_missing_file_and_the_template_hold_no_rules(tmp_path):
    path = tmp_path / "corrections.toml"
    assert read_corrections(path) == Corrections()
    path.write_text(corrections_template(), "utf-8-sig")
    assert read_corrections(path) == Corrections()


def test_every_example_of_the_template_is_a_valid_rule(tmp_path):
    path = tmp_path / "corrections.toml"
    path.write_text(re.sub(r"(?m)^# (?=\[\[|\w+ = )", "", corrections_template()), "utf-8")
    assert len({type(rule) for rule in read_corrections(path).rules}) == 9


def test_merged_entities_are_one_under_the_first_name(corrected):
    result = corrected('[[merge]]\nnames = ["kelp counting", "seaweed census", "algae tally"]')
    entity = result.entity("b", "seaweed census")
    assert entity == result.entity("a", "kelp counting")
    assert (entity.label, entity.other_names) == ("kelp counting", ("algae tally", "seaweed census"))
    assert result.edge("b", "seaweed census").corrected
    assert not result.edge("a", "kelp counting").corrected


def test_merging_a_parent_into_its_child_leaves_no_cycle(corrected):
    result = corrected('[[merge]]\nnames = ["LoRA", "fine-tuning"]')
    assert "LoRA" not in result.ancestors(result.entity("a", "LoRA"))
    assert "fine-tuning" not in result.graph.entities


def test_a_split_name_becomes_an_entity_of_its_own(corrected):
    result = corrected('[[split]]\nname = "MS-COCO"')
    assert result.entity("a", "MS-COCO").label == "MS-COCO"
    assert "MS-COCO" not in result.entity("b", "COCO").other_names


def test_a_name_can_mean_something_else_in_some_papers(corrected):
    result = corrected(
        '[[split]]\nname = "SAM"\npapers = ["c"]\ninto = "Segment Anything Model"\n'
        '[[split]]\nname = "LoRA"\npapers = ["c"]'
    )
    assert result.entity("c", "SAM").id == "segment-anything-model"
    assert (result.entity("a", "LoRA").id, result.entity("c", "LoRA").id) == ("lora", "lora/c")


def test_a_renamed_and_retyped_entity_keeps_its_id_and_old_name(corrected):
    rules = '[[retype]]\nname = "tally"\ntype = "metric"\n[[rename]]\nname = "kelp counting"\nto = "tally"'
    entity = corrected(rules).graph.entities["kelp-counting"]
    assert (entity.label, entity.type, entity.other_names) == ("tally", "metric", ("kelp counting",))


def test_a_banned_entity_leaves_and_its_children_move_up(corrected):
    result = corrected('[[ban]]\nnames = ["COCO", "parameter-efficient fine-tuning"]')
    assert {"coco", "parameter-efficient-fine-tuning"}.isdisjoint(result.graph.entities)
    assert "fine-tuning" in result.entity("a", "LoRA").broader


def test_a_users_term_is_linked_wherever_it_stands(corrected):
    result = corrected(
        '[[term]]\nname = "supervision by people"\ntype = "concept"\nother_names = ["human oversight"]'
    )
    edge = result.edge("a", "Human Oversight")
    assert (edge.entity, edge.role, edge.corrected) == ("supervision-by-people", "studies", True)
    assert edge.sentence == "It needs Human Oversight."


def test_a_users_term_overrules_the_vocabularys_junk(linked):
    rules = '[[term]]\nname = "machine learning"\ntype = "task"'
    assert linked(rules=rules, a="We like [task studies | machine learning].").labels == {"machine learning"}


@pytest.mark.parametrize("paper", ["a", "10.1000/A", "https://doi.org/10.1000/a", "counting kelp"])
def test_an_edge_is_dropped_from_one_paper_only(corrected, paper):
    graph = corrected(f'[[drop]]\npaper = "{paper}"\nentity = "low-rank adaptation"').graph
    assert [edge.paper for edge in graph.edges if edge.entity == "lora"] == ["c"]


def test_an_added_edge_says_that_it_is_the_users(corrected):
    graph = corrected('[[add]]\npaper = "b"\nentity = "ImageNet"\nrole = "uses"').graph
    (edge,) = (edge for edge in graph.edges if edge.entity == "imagenet")
    assert (edge.paper, edge.corrected, edge.confidence, edge.forms, edge.sentence) == ("b", True, 1, (), "")


def test_adding_an_edge_that_exists_changes_its_role_and_the_lineage(corrected):
    result = corrected('[[add]]\npaper = "a"\nentity = "LoRA"\nrole = "proposes"')
    assert result.edge("a", "LoRA").role == "proposes"
    assert result.graph.lineage == (Lineage("c", "a", "lora"),)


def test_the_users_parents_outrank_the_vocabularys(corrected):
    entities = corrected('[[broader]]\nname = "RL"\nparents = ["offline RL", "my topic"]').graph.entities
    assert entities["reinforcement-learning"].broader == ("my-topic", "offline-reinforcement-learning")
    assert "reinforcement-learning" not in entities["offline-reinforcement-learning"].broader


def test_a_cycle_among_the_users_parents_is_a_mistake(corrected):
    with pytest.raises(CorrectionsError, match=r"line \d: .* broader than itself"):
        corrected(
            '[[broader]]\nname = "LoRA"\nparents = ["COCO"]\n[[broader]]\nname = "COCO"\nparents = ["LoRA"]'
        )


@pytest.mark.parametrize(
    ("rule", "warning"),
    [
        ('[[rename]]\nname = "plankton bloom"\nto = "x"', "no entity is called 'plankton bloom'"),
        ('[[drop]]\npaper = "z"\nentity = "LoRA"', "no paper is known as 'z'"),
        ('[[drop]]\npaper = "b"\nentity = "LoRA"', "no entity of that paper is called 'LoRA'"),
        ('[[add]]\npaper = "a"\nentity = "plankton bloom"\nrole = "uses"', "give a type"),
        ('[[retype]]\nname = "DP"\ntype = "task"', "names several entities"),
    ],
)
def test_a_rule_that_matches_nothing_is_reported_by_line_and_changes_nothing(
    corrected, caplog, rule, warning
):
    assert corrected(f"# mine\n{rule}").graph == corrected("").graph
    assert re.search(f"line 2: .*{warning}", caplog.text)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"\n[[merge]]\nnames = [a, b]", "line 3"),
        (b'\n[[merg]]\nnames = ["a", "b"]', r"line 2: 'merg' starts no rule.\n.*\[\[merge\]\]"),
        (b'[ban]\nnames = ["a"]', r"line 1: .*\n.*\[\[ban\]\]"),
        (b'ban = ["a"]', r"'ban' starts no rule"),
        (
            b'[[ban]]\nnames = ["a"]\n\n[[ban]]\nname = "b"',
            "line 4: .*unknown field `name`.\nIts keys are names",
        ),
        (b'[[merge]]\nnames = ["a"]', "line 1: .*length >= 2"),
        (b'[[retype]]\nname = "a"\ntype = "tool"', "line 1: .*'tool'.*\nChoose from technique"),
        (b'[[rename]]\nname = "a"\nto = " "', "line 1: .*Expected a name"),
        (b"# caf\xe9", "not UTF-8"),
    ],
)
def test_a_mistake_is_reported_by_line_or_key(tmp_path, content, message):
    (tmp_path / "corrections.toml").write_bytes(content)
    with pytest.raises(CorrectionsError, match=message) as error:
        read_corrections(tmp_path / "corrections.toml")
    assert "corrections.toml" in str(error.value)
    assert str(error.value).count("\n") <= 1


@pytest.mark.parametrize("reference", ["counting kelp.", "COUNTING-KELP"])
def test_a_rule_names_its_paper_as_a_command_would(corrected, reference):
    graph = corrected(f'[[drop]]\npaper = "{reference}"\nentity = "LoRA"').graph
    assert [edge.paper for edge in graph.edges if edge.entity == "lora"] == ["c"]
