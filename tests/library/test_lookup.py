import pytest

from kg.errors import NotFoundError
from kg.library.lookup import PaperFinder
from kg.records import Paper

FINDER = PaperFinder(
    [
        Paper(
            id="quill2024",
            other_ids=("7",),
            title="Naïve Routing: A Study",
            doi="10.1234/abc",
            arxiv_id="2106.09685",
            openreview_id="nZeVKeeFYf9",
            url="https://example.org/routing",
        ),
        Paper(id="1-0a1b2c", title="Editorial"),
        Paper(id="1-3d4e5f", title="Editorial"),
        Paper(id="untitled", title="Naïve routing - a study", title_is_made_up=True),
    ]
)


@pytest.mark.parametrize(
    "reference",
    [
        "quill2024",
        "7",
        "10.1234/ABC",
        "https://doi.org/10.1234/abc",
        "2106.09685v3",
        "https://arxiv.org/abs/2106.09685",
        "nZeVKeeFYf9",
        "https://openreview.net/forum?id=nZeVKeeFYf9",
        "http://example.org/routing/",
        " naive routing - a study. ",
    ],
)
def test_a_paper_is_found_by_any_of_its_names(reference):
    assert FINDER.find(reference).id == "quill2024"


@pytest.mark.parametrize("reference", ["1", "editorial"])
def test_a_name_of_several_papers_is_refused_with_their_ids(reference):
    with pytest.raises(NotFoundError, match="1-0a1b2c, 1-3d4e5f"):
        FINDER.find(reference)


def test_a_near_miss_is_suggested_and_not_taken():
    with pytest.raises(NotFoundError, match="Did you mean 'quill2024'"):
        FINDER.find("quil2024")


@pytest.mark.parametrize("reference", ["", " ", "\udc80"])
def test_nonsense_names_no_paper(reference):
    with pytest.raises(NotFoundError, match="No paper"):
        FINDER.find(reference)
