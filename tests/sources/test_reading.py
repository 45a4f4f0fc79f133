"""What is read, what is passed over, and what is refused."""

import gzip
import io
import json
import os
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.clean import clean_record
from kg.errors import InputError
from kg.records import Record
from kg.sources import FORMATS, files
from kg.sources.reading import read_source
from kg.sources.source import Source

PAPER = '{"title": "Counting Seals"}\n'
PROSE = "This tool turns one kind of file into another kind of file, and it does so rather quickly."
NOT_PAPERS = {
    "README.md": f"# Tool\n\n{PROSE}",
    "about.md": f"# Tool\n\n{PROSE}\n\n## Installation\n\n```\npip install tool\n```",
    "LICENSE": PROSE,
    "terms.txt": f"Permission is hereby granted, free of charge, to any person. {PROSE}",
    "script.py": f'"""{PROSE}"""\n\nx = 1',
    "run": f"#!/bin/sh\n# {PROSE}",
    "shopping.txt": "milk\neggs\n\nbread",
    "numbers.txt": "0.1 0.2 0.3 4.5 " * 30,
    "figure.png": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)),
    "figure.txt": bytes(range(256)) * 4,
    "package.json": json.dumps({"name": "tool", "description": PROSE, "author": "Ann Lee"}),
    "schema.json": json.dumps({"$schema": "x", "title": "Settings", "description": PROSE}),
    "settings.json": json.dumps({"title": "My site", "theme": "dark"}),
    "numbers.json": "[1, 2, 3]",
    "prices.csv": "name,description,price\nMilk,Fresh,1.20",
    "staff.csv": "name,title,salary\nAnn,Senior Engineer,1",
    "page.html": "<!DOCTYPE html><html><title>Home</title></html>",
    "pom.xml": "<?xml version='1.0'?><project><title>Tool</title></project>",
    "empty.jsonl": " \n",
}


def fill(folder, contents):
    for name, content in contents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


@pytest.mark.parametrize("name", NOT_PAPERS)
def test_a_file_that_is_no_list_of_papers_is_refused_by_name(name, read):
    with pytest.raises(InputError, match=f"{name}: ") as refusal:
        read(name, NOT_PAPERS[name])
    assert "\n" not in str(refusal.value)


def test_in_a_folder_such_files_are_listed_and_passed_over(tmp_path, read_path):
    reading = read_path(fill(tmp_path, NOT_PAPERS | {"sub/papers.jsonl": PAPER, ".git/papers.jsonl": PAPER}))
    assert reading.titles == ["Counting Seals"]
    assert {(Path(p.source).name, p.kind) for p in reading.problems} == {
        (name, "passed_over") for name in NOT_PAPERS
    }


def test_a_damaged_file_in_a_folder_is_broken_and_the_rest_go_in(tmp_path, read_path):
    reading = read_path(fill(tmp_path, {"a.jsonl.gz": gzip.compress(PAPER.encode())[:-9], "b.jsonl": PAPER}))
    assert (reading.titles, [problem.kind for problem in reading.problems]) == (
        ["Counting Seals"],
        ["broken"],
    )


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_pipes_and_link_loops_in_a_folder_do_not_hold_it_up(tmp_path, read_path):
    os.mkfifo(tmp_path / "pipe.txt")
    (tmp_path / "loop").symlink_to(tmp_path)
    assert read_path(fill(tmp_path, {"a.jsonl": PAPER})).titles == ["Counting Seals"]


def test_a_folder_without_papers_is_an_error(tmp_path, read_path):
    with pytest.raises(InputError, match="no file in this folder lists papers"):
        read_path(fill(tmp_path, {"README.md": PROSE}))


def test_graphs_are_never_read(tmp_path, read_path):
    other = dict.fromkeys(["old/graph.ttl", "old/evidence.ttl", "old/index.html", "old/export.jsonl"], PAPER)
    fill(tmp_path, other | {"a.jsonl": PAPER, "new/export.jsonl": PAPER})
    reading = read_path(tmp_path, skip=tmp_path / "new")
    assert (len(reading.records), reading.problems) == (1, [])
    for path in ("old", "old/graph.ttl"):
        with pytest.raises(InputError, match="graph"):
            read_path(tmp_path / path)


def test_a_missing_file_and_an_unknown_format_or_part_are_named(tmp_path, read_path):
    for options, cause in (
        ({}, "x.bib: no such file"),
        ({"format": "doc"}, "'doc'"),
        ({"columns": {"gist": "A"}}, "'gist'"),
    ):
        with pytest.raises(InputError, match=cause):
            read_path(tmp_path / "x.bib", **options)


def test_naming_the_format_overrules_the_refusal(read):
    assert read("README", PROSE, format="text").texts == [("", PROSE)]


def test_standard_input_is_read_even_when_gzipped(monkeypatch, read_path):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(gzip.compress(b"@misc{a, title={Seals}}"))))
    assert read_path("-").titles == ["Seals"]


def test_a_file_that_unpacks_past_the_limit_is_refused(monkeypatch, read):
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 2**20)
    with pytest.raises(InputError, match="more than the limit"):
        read("a.jsonl.gz", gzip.compress(b" " * 2**22))


@pytest.mark.parametrize(
    "record",
    [
        json.dumps({"abstract": "word " * 30_000}),
        json.dumps({"title": "word " * 500}),
        json.dumps({"title": "T", "x": list(range(60_000))}),
        '{"title": "T", "x": ' + "[" * 100 + "]" * 100 + "}",
        '{"title": "T", "x": ' + "[" * 100_000 + "]" * 100_000 + "}",
    ],
    ids=["abstract", "title", "values", "nesting", "nesting past the stack"],
)
def test_a_record_over_a_limit_is_broken_and_the_rest_go_in(record, read):
    reading = read("a.jsonl", f"{record}\n{PAPER}")
    assert (reading.titles, "the limit of" in reading.problems[0].message) == (["Counting Seals"], True)


def reads_or_refuses(data, format=None):
    with suppress(InputError):
        for result in read_source(Source("a.txt", data, {}, bool(format)), format):
            if isinstance(result, Record):
                assert clean_record(clean_record(result)) == clean_record(result)


PIECES = st.sampled_from(
    [*'\n\n\t,;"{}[]#|=<>\\-* ', "title", "Title: ", "abstract", "TY  - ", "TI  - ", "ER  -", "PMID- 1",
     "PT J", "TI ", "%0 ", "%T ", "@misc{", "<feed>", "</feed>", "---", "**", "## ", PROSE]
)  # fmt: skip
KEYS = st.sampled_from(
    ["title", "abstract", "authors", "year", "id", "content", "forum", "issued", "date-parts", "authorships",
     "externalIds", "authors_parsed", "data", "columns", "keywords", "authorids", "venue", "name"]
)  # fmt: skip
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=5),
    max_leaves=12,
)
EXAMPLES = [path.read_bytes() for path in sorted((Path(__file__).parent / "cases").iterdir())]
seeded = settings(derandomize=True, max_examples=300, deadline=None)


@seeded
@given(
    st.binary() | (st.text() | st.lists(PIECES).map("".join)).map(str.encode),
    st.sampled_from([None, *FORMATS]),
)
def test_no_reader_crashes_on_any_content(data, format):
    reads_or_refuses(data, format)


@seeded
@given(st.dictionaries(KEYS, VALUES, max_size=6))
def test_no_json_value_crashes_a_reader(value):
    reads_or_refuses(json.dumps(value).encode())


@seeded
@given(st.sampled_from(EXAMPLES), st.integers(0, 1500), st.integers(0, 40), st.binary(max_size=3))
def test_no_damage_to_a_good_file_crashes_a_reader(data, start, length, filler):
    reads_or_refuses(data[:start] + filler + data[start + length :])


def test_long_runs_of_one_character_are_read(read):
    run = 90_000  # a pattern that backtracks over these takes minutes
    row = {"title": "Seals", "abstract": f"<title>{' ' * run}We count.", "authors": ["." * run + "x"]}
    (record,) = read("a.json", [row | {"url": f"https://example.org/a{' ' * run}b"}]).records
    assert (record.abstract, len(record.authors)) == ("<title> We count.", 1)
