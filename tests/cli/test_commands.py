"""The command group, and the commands that build, remove, search and show."""

import json
import os
import shlex
import subprocess
import sys

import pytest
from click.testing import CliRunner

import kg
from kg.cli import COMMANDS, main

HOSTILE = "[bold]Red[/bold] \x1b[31m{x} %s \u202e Routing"


def run(*args, **options):
    return CliRunner().invoke(main, list(map(str, args)), catch_exceptions=False, **options)


def test_help_lists_every_command_and_imports_nothing_heavy():
    result = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "kg", "--help"], capture_output=True, text=True
    )
    assert all(f"\n  {name} " in result.stdout for name in COMMANDS)
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert not imported & {"numpy", "spacy", "rdflib", "networkx", "rich", "filelock"}


def test_the_summary_says_what_was_read_and_its_next_steps_work(sample_rows, write_papers, tmp_path):
    file = write_papers([*sample_rows[:3], sample_rows[0] | {"id": "z"}, {"title": "Only a Title Here"}])
    file.write_text(file.read_text() + "{broken\n")
    (tmp_path / "picture.png").write_bytes(b"\x89PNG\r\n\x1a\n\x00\x00")
    result = run("build", tmp_path, "-g", tmp_path / "my graph")
    assert result.stdout.splitlines()[:2] == [
        "Read 5 records: 1 merged with another, 1 with only a title. Left out: 1 broken, 1 passed over.",
        "Papers: 4 added.",
    ]
    assert all(word in result.stderr for word in ("papers.jsonl", "line 6", "picture.png"))
    steps = [
        shlex.split(line, comments=True)[1:]
        for line in result.stdout.splitlines()
        if line.startswith("  kg ")
    ]
    assert [run(*step).exit_code for step in steps if step[0] != "view"] == [0, 0, 0]
    assert "Nothing changed" in run("build", tmp_path, "-g", tmp_path / "my graph").stdout


def test_standard_input_is_read_with_a_given_format_and_columns(small_graph):
    table = "Heading,Blurb\nSparse Routing,We evaluate on CIFAR-10.\n"
    options = "--format", "csv", "--column", "title=Heading", "--column", "abstract=Blurb"
    assert run("build", "-", *options, input=table, env={"KG_GRAPH": str(small_graph)}).exit_code == 0
    assert kg.Graph(small_graph).paper("Sparse Routing").abstract == "We evaluate on CIFAR-10."


def test_options_that_are_left_out_keep_the_remembered_settings(small_graph):
    run("build", "-g", small_graph, "--no-abstracts", "--min-confidence", "0.7")
    run("build", "-g", small_graph, "--relayout")
    settings = kg.Graph(small_graph).settings
    assert (settings.abstracts, settings.min_confidence) == (False, 0.7)


def test_leaving_out_abstracts_says_which_columns_are_still_published(small_graph):
    record = json.dumps({"title": "Counting Seals", "abstract": "We count seals.", "Notes": "I doubt this."})
    result = run("build", "-", "-g", small_graph, "--no-abstracts", input=record)
    assert "still hold these columns" in result.stderr and "notes" in result.stderr
    assert "I doubt this." in (small_graph / "graph.ttl").read_text("utf-8")


def test_the_demo_never_goes_into_the_users_own_graph(small_graph, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "not the authors' words" in run("demo", env={"KG_GRAPH": str(small_graph)}).stdout
    assert (len(kg.Graph("exports/demo").papers), len(kg.Graph(small_graph).papers)) == (60, 8)


@pytest.mark.parametrize(
    "args",
    [
        "--threads 0",
        "--min-confidence 1.5",
        "--min-confidence high",
        "--base-iri nowhere",
        "--column x",
        "--format doc",
    ],
)
def test_wrong_usage_has_status_2(args, tmp_path):
    assert run("build", *args.split(), "-g", tmp_path).exit_code == 2


@pytest.mark.parametrize(
    "args", ["build", "build missing.bib", "build empty.csv", "show x", "search x", "remove x"]
)
def test_an_expected_failure_is_a_line_or_two_with_status_1(args, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty.csv").touch()
    result = run(*args.split())
    assert (result.exit_code, result.stdout) == (1, "")
    assert 1 <= len(result.stderr.splitlines()) <= 2
    assert [path.name for path in tmp_path.iterdir()] == ["empty.csv"]


def test_remove_names_what_it_took(small_graph):
    result = run("remove", "attention is all you need", "-g", small_graph)
    assert "Removed vaswani2017-transformer" in result.stdout
    assert "7 papers" in result.stdout


def test_search_lists_entities_and_papers(demo_graph):
    assert "[hu2022-lora]" in run("search", "low-rank", "adaptation", "-g", demo_graph).stdout
    lines = run("search", "llm", "--json", "--top", "1", "-g", demo_graph).stdout.splitlines()
    assert [json.loads(line)["kind"] for line in lines] == ["technique", "paper"]


def test_a_search_that_finds_nothing_prints_no_result(demo_graph):
    result = run("search", "xyzzy", "--json", "-g", demo_graph)
    assert (result.exit_code, result.stdout) == (0, "")
    assert "xyzzy" in result.stderr


def test_show_prints_edges_with_their_sentences(demo_graph):
    sentence = "We study node classification in graphs where only a few nodes have labels."
    assert f'"{sentence}"' in run("show", "kipf2017-gcn", "-g", demo_graph).stdout
    assert f'"{sentence}"' in run("show", "Node-Classification", "-g", demo_graph).stdout
    shown = json.loads(run("show", "arxiv.org/abs/1609.02907", "--json", "-g", demo_graph).stdout)
    assert (shown["kind"], shown["id"]) == ("paper", "kipf2017-gcn")
    assert ("node classification", sentence) in {(edge["label"], edge["sentence"]) for edge in shown["edges"]}


def test_users_text_is_never_obeyed_by_the_terminal(small_graph):
    kg.build({"id": "odd", "title": HOSTILE, "remark": HOSTILE}, small_graph)
    for args in (["show", "odd"], ["show", "odd", "--json"], ["show", HOSTILE + "?x"], ["build", HOSTILE]):
        output = run(*args, "-g", small_graph, color=True).output
        assert "[bold]Red[/bold]" in output
        assert "\x1b[31m" not in output
        assert "\u202e" not in output


def test_a_reader_that_goes_away_causes_no_complaint(demo_graph):
    command = [sys.executable, "-m", "kg", "show", "hu2022-lora", "-g", demo_graph]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_a_narrow_encoding_causes_no_failure(run_kg, demo_graph):
    result = run_kg("show", "velickovic2018-gat", "-g", demo_graph, env={"PYTHONIOENCODING": "cp1252"})
    assert (result.returncode, "Veli" in result.stdout) == (0, True)


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_progress_is_drawn_only_on_a_terminal(run_kg, small_graph):
    assert run_kg("build", "--relayout", "-g", small_graph).stderr == ""
    screen, terminal = os.openpty()
    command = [sys.executable, "-m", "kg", "build", "--relayout", "-g", small_graph]
    result = subprocess.run(
        command, stdout=subprocess.PIPE, stderr=terminal, env=os.environ | {"TERM": "xterm"}
    )
    assert b"Linking" in os.read(screen, 1 << 16)
    assert b"Linking" not in result.stdout
    os.close(screen)
    os.close(terminal)
