"""Whole files: the awkward cases kept here, and real exports where they are at hand."""

import csv
from pathlib import Path

import pytest

CASES = Path(__file__).parent / "cases"


def table(path):
    return list(csv.DictReader(path.read_text("utf-8").splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE))


@pytest.mark.parametrize("case", table(CASES / "EXPECTED.tsv"), ids=lambda case: case["file"])
def test_awkward_file_gives_its_papers(case, read_path):
    reading = read_path(CASES / case["file"])
    abstracts = " ".join(record.abstract for record in reading.records).replace("’", "'")
    assert len({record.doi or record.title for record in reading.records}) == int(case["papers"])
    assert case["title"] in reading.titles
    assert case["abstract_has"] in abstracts
    assert not case["abstract_lacks"] or case["abstract_lacks"] not in abstracts
    assert all(problem.kind == "passed_over" for problem in reading.problems)


def test_real_exports_give_all_their_papers_and_abstracts(shared, read_path):
    for export in table(shared / "inputs/real/MANIFEST.tsv"):
        reading = read_path(shared / "inputs/real" / export["file"])
        counts = len(reading.records), sum(bool(record.abstract) for record in reading.records)
        assert counts == (int(export["papers"]), int(export["with_abstract"])), export["file"]
        assert reading.problems == []


def test_one_library_reads_alike_from_four_programs(shared, read_path):
    def facts(name):
        records = read_path(shared / "inputs/real" / name).records
        return sorted((r.doi, r.title, r.abstract, r.year, r.venue, len(r.authors)) for r in records)

    assert facts("zotero.ris") == facts("zotero.csv") == facts("embase.xlsx") == facts("embase-semicolon.csv")


def test_untitled_abstracts_take_venue_and_year_from_their_heading(shared, read_path):
    records = read_path(shared / "corpus/seeds").records
    assert [(record.title, record.venue, record.year) for record in records] == [("", "ICLR", 2024)] * 57
