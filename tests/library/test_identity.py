import gzip
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from kg.clean import clean_record
from kg.library import derive_papers
from kg.records import Author, Record

TITLE = "Sparse Routing for Mixtures of Experts"
ABSTRACT = "We propose sparse routing, which sends each token to two experts and halves the training cost."
REVISED = "We propose sparse routing, which sends every token to two experts and lowers the training cost."
UNRELATED = "Rainfall over mountains depends on winds that coarse climate simulations cannot resolve."
ADA, BEN = (Author("Ada Quill"),), (Author("Ben Marsh"),)


def papers(*records):
    return [paper for paper, _ in derive_papers(map(clean_record, records)).values()]


@pytest.mark.parametrize(
    "one, other",
    [
        ({"doi": "10.1234/ABC"}, {"url": "https://doi.org/10.1234/abc"}),
        ({"doi": "doi:10.1234/abc"}, {"id": "10.1234/Abc"}),
        ({"arxiv_id": "2106.09685v2"}, {"url": "https://arxiv.org/pdf/2106.09685.pdf"}),
        ({"doi": "10.48550/arXiv.2106.09685"}, {"arxiv_id": "arXiv:2106.09685", "doi": "10.1234/abc"}),
        ({"openreview_id": "nZeVKeeFYf9"}, {"url": "https://openreview.net/pdf?id=nZeVKeeFYf9"}),
    ],
)
def test_an_identifier_in_any_spelling_joins_records_whatever_their_titles(one, other):
    assert len(papers(Record(title="An early title", **one), Record(title=TITLE, **other))) == 1


@pytest.mark.parametrize(
    "one, other",
    [
        ({}, {"abstract": ABSTRACT}),
        ({"id": "a", "doi": "10.1234/a"}, {"id": "b", "arxiv_id": "2106.09685"}),
        ({"doi": "10.1234/a"}, {"doi": "10.48550/arxiv.2106.09685"}),
        ({"year": 2023}, {"year": 2024}),
        ({"year": 2020, "authors": ADA}, {"year": 2023, "authors": (Author("Quill A."),)}),
        ({"year": 2019, "abstract": ABSTRACT}, {"year": 2024, "abstract": REVISED}),
        ({"authors": ADA, "abstract": ABSTRACT}, {"authors": ADA + BEN, "abstract": UNRELATED}),
        ({"authors": ADA}, {"authors": (Author("Anonymous"),)}),
    ],
)
def test_the_same_title_with_nothing_against_it_is_one_paper(one, other):
    assert len(papers(Record(title=TITLE, **one), Record(title=TITLE.upper() + ".", **other))) == 1


@pytest.mark.parametrize(
    "one, other",
    [
        ({"doi": "10.1234/a"}, {"doi": "10.1234/b"}),
        ({"doi": "10.1234/a", "abstract": ABSTRACT}, {"doi": "10.1234/b", "abstract": ABSTRACT}),
        ({"arxiv_id": "2106.09685"}, {"arxiv_id": "2106.09686"}),
        ({"year": 1999}, {"year": 2024}),
        ({"authors": ADA}, {"authors": BEN}),
        ({"abstract": ABSTRACT}, {"abstract": UNRELATED}),
        (
            {"authors": ADA, "year": 2023, "abstract": ABSTRACT},
            {"authors": ADA, "year": 2024, "abstract": UNRELATED},
        ),
    ],
)
def test_the_same_title_with_something_against_it_is_two_papers(one, other):
    assert len({paper.id for paper in papers(Record(title=TITLE, **one), Record(title=TITLE, **other))}) == 2


@pytest.mark.parametrize(
    "title", ["Editorial", "Introduction", "Guest Editors' Introduction", "Book Reviews 2"]
)
def test_a_generic_title_joins_nothing(title):
    assert len(papers(Record(title=title, venue="Soil"), Record(title=title, venue="Rain"))) == 2


def test_a_generic_title_with_the_same_abstract_is_one_paper():
    assert len(papers(*(Record(id=id, title="Editorial", abstract=ABSTRACT) for id in "ab"))) == 1


def test_titles_in_other_scripts_are_told_apart():
    assert (
        len(papers(*(Record(title=title) for title in ("深度学习", "强化学习", "Обучение", "???", "!!!"))))
        == 5
    )


def test_a_bare_title_does_not_tie_two_dois_together():
    found = papers(*(Record(title=TITLE, doi=doi) for doi in ("10.1234/a", "10.1234/b", "")))
    assert sorted(paper.doi for paper in found) == ["", "10.1234/a", "10.1234/b"]


def test_a_paper_with_two_titles_does_not_tie_two_dois_together():
    preprints = [Record(title=title, arxiv_id="2106.09685") for title in (TITLE, "Routing Tokens")]
    published = Record(title=TITLE, doi="10.1234/a"), Record(title="Routing Tokens", doi="10.1234/b")
    assert len(papers(*preprints, *published)) == 3


def test_an_ambiguous_record_does_not_keep_the_clear_ones_apart():
    first, copy = Record(title=TITLE, authors=ADA, doi="10.1234/a"), Record(id="x", title=TITLE, authors=ADA)
    found = papers(first, copy, Record(title=TITLE, authors=BEN), Record(title=TITLE))
    assert len(found) == 3
    assert [paper.doi for paper in found if paper.id == "x"] == ["10.1234/a"]


def test_an_untitled_abstract_joins_its_titled_record_and_its_id_lives_on():
    [alone] = papers(untitled := Record(abstract=ABSTRACT.replace(",", " -"), venue="ICLR"))
    [joined] = papers(untitled, Record(id="quill2024", title=TITLE, abstract=ABSTRACT))
    assert (alone.title, alone.title_is_made_up, joined.title_is_made_up) == ("", True, False)
    assert (joined.id, joined.other_ids) == ("quill2024", (alone.id,))
    assert (joined.abstract, joined.venue) == (ABSTRACT, "ICLR")


def test_the_same_abstract_under_two_titles_is_two_papers():
    assert len(papers(Record(title=TITLE, abstract=ABSTRACT), Record(title="Rain", abstract=ABSTRACT))) == 2


def test_untitled_rows_with_ids_keep_them_even_where_the_text_repeats():
    assert [paper.id for paper in papers(*(Record(id=id, abstract=ABSTRACT) for id in "ab"))] == ["a", "b"]


def test_a_reused_id_gives_each_paper_a_suffix_that_an_edit_keeps():
    one, other = Record(id="1", title=TITLE), Record(id="1", title="Rain in the Mountains")
    ids = [paper.id for paper in papers(one, other)]
    assert len(set(ids)) == 2
    assert all(id.startswith("1-") for id in ids)
    assert [paper.id for paper in papers(replace(one, abstract=ABSTRACT), other)] == ids


def test_a_reused_id_with_the_same_generic_title_is_two_papers():
    assert len(papers(*(Record(id="1", title="Editorial", year=year) for year in (2023, 2024)))) == 2


def test_an_id_made_from_content_is_readable():
    assert papers(Record(title=TITLE))[0].id.startswith("sparse-routing-for-mixtures-of-")


def test_a_merged_paper_has_the_best_of_each_record():
    snippet = Record(
        id="7", title=TITLE, abstract=ABSTRACT[:50], doi="10.1234/a", authors=ADA, fields=(("rating", 8),)
    )
    whole = Record(
        id="quill", title=TITLE, abstract=ABSTRACT, authors=ADA + BEN, fields=(("rating", 3), ("track", "x"))
    )
    [paper] = papers(snippet, whole)
    assert (paper.id, paper.other_ids, paper.doi) == ("quill", ("7",), "10.1234/a")
    assert (paper.abstract, paper.authors, paper.fields) == (
        ABSTRACT,
        ADA + BEN,
        (("rating", 8), ("track", "x")),
    )


def test_thousands_of_papers_with_one_title_stay_apart():
    assert len(papers(*(Record(title=TITLE, doi=f"10.1234/{n}") for n in range(2000)))) == 2000


RECORDS = st.builds(
    Record,
    id=st.sampled_from(["", "", "1", "2", "key"]),
    title=st.sampled_from(["", TITLE, "Editorial", "Rain in the Mountains"]),
    abstract=st.sampled_from(["", ABSTRACT, REVISED, UNRELATED]),
    authors=st.sampled_from([(), ADA, BEN]),
    year=st.sampled_from([None, 2019, 2023, 2024]),
    doi=st.sampled_from(["", "", "10.1234/a", "10.1234/b"]),
).filter(lambda record: record.title or record.abstract)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(RECORDS, max_size=8, unique=True), st.randoms())
def test_papers_never_depend_on_order_and_no_record_is_lost(records, random):
    derived = derive_papers(records)
    shuffled = derive_papers(random.sample(records, len(records)))
    assert [paper for paper, _ in shuffled.values()] == [paper for paper, _ in derived.values()]
    assert sorted(map(repr, records)) == sorted(
        repr(record) for _, group in derived.values() for record in group
    )


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(RECORDS.map(lambda record: replace(record, id="")), max_size=8, unique=True))
def test_no_paper_ever_has_two_dois(records):
    for _, group in derive_papers(records).values():
        assert len({record.doi for record in group} - {""}) <= 1


@pytest.mark.parametrize(
    "name", ["people/tdmsci-papers.jsonl", "people/keywords-papers.jsonl", "corpus/large/corl-2022.jsonl.gz"]
)
def test_real_rows_keep_their_ids(shared, name):
    with (gzip.open if name.endswith(".gz") else open)(shared / name, "rb") as lines:
        rows = [json.loads(line) for line in lines]
    records = [Record(id=row["id"], title=row.get("title", ""), abstract=row["abstract"]) for row in rows]
    assert [paper.id for paper in papers(*records)] == sorted(row["id"] for row in rows)
