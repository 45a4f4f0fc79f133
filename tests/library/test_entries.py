import pytest
from msgspec.structs import replace

from kg.library import Entry, admit, record_digest
from kg.records import Author, Record

PAPER = Record(id="1", title="Sparse Routing", abstract="We route tokens to experts.", doi="10.1234/a")
ELSE = "Rainfall over mountains depends on winds."


def entries(*records, source="papers.csv"):
    return {record_digest(record): Entry(record, source) for record in records}


def after(stored, read):
    return {entry.record for entry in admit(stored, read).values()}


@pytest.mark.parametrize(
    "edit",
    [
        {"abstract": ELSE},
        {"title": "Rain"},
        {"title": "Rain", "abstract": ELSE},
        {"doi": "10.1234/b"},
        {"year": 2024},
    ],
)
def test_a_record_replaces_one_of_the_same_id_if_doi_title_or_abstract_agrees(edit):
    edited = replace(PAPER, **edit)
    assert after(entries(PAPER), entries(edited, source="other.bib")) == {edited}


@pytest.mark.parametrize(
    "other",
    [
        Record(id="1", title="Rain", abstract=ELSE),
        Record(id="1", title=PAPER.title, abstract=ELSE, doi="10.1234/b"),
        replace(PAPER, id="2"),
    ],
)
def test_otherwise_both_stay(other):
    assert after(entries(PAPER), entries(other)) == {PAPER, other}


def test_another_editorial_in_the_same_row_replaces_nothing():
    one, other = (Record(id="1", title="Editorial", authors=(Author(name),)) for name in ("Quill", "Marsh"))
    assert after(entries(one), entries(other)) == {one, other}


def test_records_that_are_read_together_do_not_replace_each_other():
    edited = replace(PAPER, year=2024)
    assert after(entries(PAPER), entries(PAPER, edited)) == {PAPER, edited}
    assert after(entries(PAPER, edited), entries(PAPER)) == {PAPER, edited}


def test_a_record_without_an_id_is_replaced_only_from_its_own_file():
    old, new = Record(title=PAPER.title, abstract=PAPER.abstract), Record(title=PAPER.title, abstract=ELSE)
    assert after(entries(old), entries(new)) == {new}
    assert after(entries(old), entries(new, source="other.csv")) == {old, new}


def test_a_namesake_in_a_file_of_the_same_name_replaces_nothing():
    old, new = Record(title=PAPER.title, year=1999), Record(title=PAPER.title, year=2024)
    assert after(entries(old), entries(new)) == {old, new}


def test_a_bare_title_in_a_file_of_the_same_name_does_not_cost_the_abstract():
    old, new = Record(title=PAPER.title, abstract=PAPER.abstract), Record(title=PAPER.title)
    assert after(entries(old), entries(new)) == {old, new}
