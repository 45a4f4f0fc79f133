import json

import pytest
from click.testing import CliRunner
from pybtex.database import parse_string

from kg.cli import main

DRAFT = "We fine-tune a quantized large language model with low-rank adapters."


@pytest.fixture
def related(demo_graph):
    def run(*args, status=0, input=None):
        result = CliRunner().invoke(main, ["related", "-g", str(demo_graph), *map(str, args)], input=input)
        assert result.exit_code == status, result.output
        assert result.exception is None or isinstance(result.exception, SystemExit)
        return result

    return run


def lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_json_has_a_line_for_each_paper_by_any_of_its_names(related):
    lora, ddpm = lines(
        related("--json", "--top", 3, "hu2022-lora", "Denoising Diffusion Probabilistic Models")
    )
    assert (lora["id"], ddpm["id"]) == ("hu2022-lora", "ho2020-ddpm")
    assert [list(near) for near in lora["related"]] == [["id", "title", "score", "shared"]] * 3
    assert "LoRA" in {near["id"]: near["shared"] for near in lora["related"]}["dettmers2023-qlora"]


def test_a_longer_list_begins_like_the_stored_one(related):
    [short], [long] = (lines(related("--json", "--top", top, "hu2022-lora")) for top in (5, 12))
    assert long["related"][:5] == short["related"]
    assert len(long["related"]) == 12


def test_each_paper_is_shown_with_its_reason(related):
    heading, *rest = related("hu2022-lora").stdout.splitlines()
    assert "Low-Rank Adaptation" in heading
    assert len(rest) == 20
    assert all(line.strip().startswith(("shares ", "only the wording is close")) for line in rest[1::2])


def test_a_draft_can_come_as_text_from_a_file_or_from_standard_input(related, tmp_path):
    (tmp_path / "draft.txt").write_text(DRAFT, "utf-8-sig")
    [answer] = lines(related("--json", "--text", DRAFT))
    assert answer["id"] is None
    assert answer["related"][0]["id"] in {"dettmers2023-qlora", "hu2022-lora"}
    assert lines(related("--json", "--text-file", tmp_path / "draft.txt")) == [answer]
    assert lines(related("--json", "--text", "-", input=DRAFT)) == [answer]


def test_bibtex_lists_each_related_paper_once(related):
    papers = "--top", 4, "ho2020-ddpm", "song2021-ddim"
    ids = {near["id"] for line in lines(related("--json", *papers)) for near in line["related"]}
    assert len(parse_string(related("--bibtex", *papers).stdout, "bibtex").entries) == len(ids) < 8


def test_reviewers_come_with_their_papers_and_without_the_author(related):
    [answer] = lines(related("--json", "--reviewers", 5, "he2017-mask-rcnn"))
    papers = {person["name"]: person["papers"] for person in answer["reviewers"]}
    assert len(papers) == 5
    assert "Kaiming He" not in papers
    assert papers["Shaoqing Ren"] == ["ren2015-faster-rcnn"]


def test_a_drafts_authors_can_be_named(related):
    anyone = related("--text", DRAFT, "--reviewers", 3)
    assert "Tim Dettmers" in anyone.stdout
    assert "--author" in anyone.stderr
    assert "Tim Dettmers" not in related("--text", DRAFT, "--reviewers", 3, "--author", "Dettmers, T.").stdout


@pytest.mark.parametrize(
    "args",
    [[], ["a", "--text", "b"], ["a", "--bibtex", "--json"], ["a", "--author", "b"], ["a", "--top", "0"]],
)
def test_wrong_usage_is_refused(related, args):
    assert related(*args, status=2).stdout == ""


def test_an_unknown_paper_fails_before_anything_is_printed(related):
    result = related("hu2022-lora", "no-such-paper", status=1)
    assert (result.stdout, "no-such-paper" in result.stderr) == ("", True)


@pytest.mark.parametrize(
    ("draft", "message"),
    [(b"%PDF\xff\xfe", "not UTF-8"), (b" \n", "empty"), ("x€".encode() * 10**6, "at most")],
    ids=["binary", "empty", "huge"],
)
def test_a_draft_that_cannot_be_read_says_why(related, draft, message):
    assert message in related("--text", "-", input=draft, status=1).stderr
