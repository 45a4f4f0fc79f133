import pytest

from kg.records import Author, KnowledgeGraph, Neighbour, Paper
from kg.relate import suggest_reviewers

TEAMS = {
    "near": [Author("Nia Near"), Author("Cora Coauthor")],
    "mid": [Author("Max Mid"), Author("Tom Twice"), Author("Zoë Müller", "https://orcid.org/1")],
    "far": [Author("Tom Twice"), Author("Fay Far")],
    "unrelated": [Author("Zoë Müller"), Author("Cora Coauthor")],
}
GRAPH = KnowledgeGraph(
    papers={id: Paper(id=id, authors=tuple(team)) for id, team in TEAMS.items()}, entities={}, edges=()
)
NEAREST = [Neighbour("near", 0.6, ()), Neighbour("mid", 0.3, ()), Neighbour("far", 0.2, ())]


def names(authors, top=10):
    return [reviewer.name for reviewer in suggest_reviewers(GRAPH, NEAREST, authors, top)]


def test_the_nearest_papers_authors_come_first_and_a_second_paper_helps():
    assert names([], top=4) == ["Nia Near", "Cora Coauthor", "Tom Twice", "Max Mid"]
    assert suggest_reviewers(GRAPH, NEAREST, [], 3)[2].papers == ("mid", "far")


@pytest.mark.parametrize("name", ["Zoë Müller", "zoe muller", "Müller, Zoë", "Z. Müller", "Zoë A. Müller"])
def test_authors_and_their_coauthors_are_left_out_however_the_name_is_written(name):
    assert names([Author(name)]) == ["Nia Near", "Fay Far"]


def test_an_identifier_finds_an_author_under_another_name():
    assert "Max Mid" not in names([Author("Zoë Married", "https://orcid.org/1")])


def test_a_family_name_in_common_is_no_conflict():
    assert names([Author("Hans Müller")]) == names([])
