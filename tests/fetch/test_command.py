import json

import pytest

from kg.fetch.client import Page
from kg.fetch.saving import save
from kg.sources import read_papers, read_rows


def work(number):
    return {
        "id": f"https://openalex.org/W{number}",
        "title": f"Séals {number}",
        "abstract_inverted_index": {"We": [0], "count.": [1]},
        "authorships": [
            {"author": {"display_name": "Ann Lee", "orcid": "https://orcid.org/0000-0002-1825-0097"}}
        ],
        "keywords": [{"display_name": "seals, grey"}],
        "publication_year": 2021,
        "cited_by_count": 0,
    }


def page(*numbers, cursor=None):
    return {"meta": {"count": 3, "next_cursor": cursor}, "results": [work(number) for number in numbers]}


@pytest.fixture
def fetch(server, run_kg, tmp_path):
    def run(*arguments, answers):
        server.answers += answers
        return run_kg("fetch", *arguments, "--api-url", server.url, cwd=tmp_path)

    return run


def test_a_fetch_that_fails_keeps_its_pages_and_the_next_one_adds_the_rest(fetch, tmp_path):
    failed = fetch("openalex", "seals", answers=[page(1, 2, cursor="a"), (400, "", {})])
    assert (failed.returncode, "Kept 2 papers in openalex.jsonl" in failed.stderr) == (1, True)
    again = fetch("openalex", "seals", answers=[page(1, 2, cursor="a"), page(3)])
    assert again.stdout == "Saved 1 paper to openalex.jsonl; 2 already there.\n"
    assert list(read_papers([tmp_path / "openalex.jsonl"])) == list(read_rows(map(work, (1, 2, 3))))


@pytest.mark.parametrize(
    ("arguments", "answer"),
    [
        (
            ["arxiv", "2101.00001"],
            "<feed><entry><id>http://arxiv.org/abs/2101.00001</id><title>T</title></entry></feed>",
        ),
        (
            ["semantic-scholar", "seals"],
            {"total": 1, "data": [{"externalIds": {}, "title": "T", "abstract": None}]},
        ),
        (
            ["openreview", "Fauna.cc"],
            {"notes": [{"id": "n", "forum": "n", "content": {"title": {"value": "T"}}}]},
        ),
    ],
)
def test_each_service_can_write_to_standard_output(arguments, answer, fetch):
    result = fetch(*arguments, "-o", "-", answers=[answer])
    assert (json.loads(result.stdout)["title"], "1 without an abstract" in result.stderr) == ("T", True)


def test_finding_nothing_is_a_failure_and_leaves_no_file(fetch, tmp_path):
    result = fetch("openalex", "seals", answers=[page()])
    assert (result.returncode, "No papers found" in result.stderr, list(tmp_path.iterdir())) == (1, True, [])


def test_a_file_of_another_kind_is_left_alone(fetch, tmp_path, server):
    (tmp_path / "mine.bib").write_text("@misc{a}")
    assert fetch("openalex", "seals", "-o", "mine.bib", answers=[]).returncode == 1
    assert ((tmp_path / "mine.bib").read_text(), server.requests) == ("@misc{a}", [])


def test_ctrl_c_keeps_the_pages_so_far_even_after_a_cut_line(tmp_path):
    def pages():
        yield Page([work(1)], 3)
        raise KeyboardInterrupt

    path = tmp_path / "a.jsonl"
    path.write_text('{"id": "cut')
    with pytest.raises(KeyboardInterrupt):
        list(save(pages(), path))
    assert json.loads(path.read_text("utf-8").splitlines()[1])["id"] == "W1"
