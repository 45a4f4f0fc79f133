"""Builds that are killed, interrupted or out of space. Each runs in a process of its own."""

import multiprocessing
import os
import random
import shutil
import signal
import subprocess
import sys
import time

import pytest

import kg
from kg.errors import GraphBusyError
from kg.folder.layout import Folder
from kg.folder.lock import locked
from kg.query import run_query

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and limits")

#: Dies, as after kill -9, just before the nth renaming of a file that a build does.
DIE_AT_RENAME = """
import itertools, os, sys, kg
renames = itertools.count()
sys.addaudithook(lambda event, _: event == "os.rename" and next(renames) == n and os._exit(9))
kg.build(rows, folder)
"""


@pytest.fixture(scope="module")
def processes():
    """Processes that start with everything imported, so that a random moment falls within the work."""
    context = multiprocessing.get_context("forkserver")
    heavy = [
        "kg.api.building",
        "kg.api.deriving",
        "kg.extract.pipeline",
        "kg.relate.themes",
    ]
    context.set_forkserver_preload(heavy)
    return context


def papers_in(folder):
    """The papers that commands see, which must be the same in the records, the index and the Turtle."""
    graph, query = kg.Graph(folder), "SELECT ?id { ?p a kg:Paper ; dcterms:identifier ?id }"
    ids = set(graph.records.papers)
    assert {row["id"] for row in graph.query(query)} == ids
    assert {row["id"] for row in run_query(folder / "graph.ttl", query)} == ids
    assert (folder / "index.html").read_text("utf-8").rstrip().endswith("</html>")
    return ids


def test_thirty_killed_additions_each_leave_a_valid_graph_with_no_paper_lost(
    processes, small_graph, sample_rows, turtle_of, tmp_path
):
    def add(rows, folder):
        process = processes.Process(target=kg.build, args=(rows, folder))
        process.start()
        return process

    trial = shutil.copytree(small_graph, tmp_path / "trial")
    add(sample_rows[8], trial).join()  # starts the server that forks the others
    started = time.monotonic()
    add(sample_rows[9], trial).join()
    duration, moments = time.monotonic() - started, random.Random(7)
    have, validated = papers_in(small_graph), set()
    for row in sample_rows[8:38]:
        process = add(row, small_graph)
        process.join(moments.uniform(0, 1.1 * duration))
        process.kill()
        process.join()
        now = papers_in(small_graph)
        assert now in (have, have | {row["id"]})
        if (turtle := tuple(turtle_of(small_graph))) not in validated:
            assert kg.Graph(small_graph).validate().conforms
            validated.add(turtle)
        have = now
    kg.build(sample_rows[:38], small_graph)
    kg.build(sample_rows[:38], trial)
    assert turtle_of(small_graph) == turtle_of(trial)
    assert len(list(Folder(small_graph).generations.iterdir())) <= 2


@pytest.mark.parametrize("n", range(3))
def test_the_next_command_finishes_a_switch_that_was_cut_short(processes, small_graph, sample_rows, n):
    process = processes.Process(
        target=exec, args=(DIE_AT_RENAME, {"n": n, "rows": sample_rows[8], "folder": small_graph})
    )
    process.start()
    process.join()
    assert process.exitcode == 9
    with locked(Folder(small_graph)):  # so that the reader cannot finish it, and must read around it
        assert (
            len(
                kg.Graph(small_graph)
                .to_rdflib()
                .query("SELECT DISTINCT ?p { ?e rdf:subject ?p . ?p a kg:Paper }")
            )
            == 9
        )
    assert len(papers_in(small_graph)) == 9
    assert not kg.build(graph=small_graph).report.rewritten


def test_an_interrupted_first_build_resumes_without_repeating_extraction(sample_rows, tmp_path):
    def interrupt(stage, done, total):
        if (stage, done) == ("Extracting", 7):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        kg.build(sample_rows[:10], tmp_path, progress=interrupt)
    with pytest.raises(kg.KgError, match="run it again"):
        kg.Graph(tmp_path)
    assert kg.build(sample_rows[:10], tmp_path).report.extracted == 3


def test_a_killed_build_keeps_the_extractions_that_it_saved(processes, small_graph, sample_rows):
    script = """
import os, kg, kg.api.extracting
kg.api.extracting.CHECKPOINT_SECONDS = 0
kg.build(rows, folder, progress=lambda stage, done, total: (stage, done) == ("Extracting", 4) and os._exit(9))
"""
    process = processes.Process(target=exec, args=(script, {"rows": sample_rows[:13], "folder": small_graph}))
    process.start()
    process.join()
    assert len(papers_in(small_graph)) == 8
    assert kg.build(sample_rows[:13], small_graph).report.extracted == 2


def test_a_second_writer_is_told_who_holds_the_graph_and_ctrl_c_ends_the_first_quietly(
    small_graph, turtle_of
):
    before = turtle_of(small_graph)
    command = [sys.executable, "-m", "kg", "build", "-", "-g", small_graph]
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(
        command, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL), **pipes
    ) as first:
        while first.poll() is None and not (Folder(small_graph).private / "holder").exists():
            time.sleep(0.02)
        with pytest.raises(GraphBusyError, match=f"process {first.pid} "):
            kg.build(graph=small_graph)
        assert len(papers_in(small_graph)) == 8
        first.send_signal(signal.SIGINT)
        assert (first.wait(), first.stderr.read().strip()) == (130, "Interrupted.")
    assert turtle_of(small_graph) == before
    assert not kg.build(graph=small_graph).report.rewritten


@pytest.mark.parametrize("room", [0, 20_000, 200_000])
def test_a_full_disk_leaves_the_old_graph(run_kg, small_graph, sample_rows, write_papers, turtle_of, room):
    import resource

    before, file = turtle_of(small_graph), write_papers(sample_rows[8:40])
    result = run_kg(
        *("build", file, "-g", small_graph),
        env={"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )
    assert result.returncode == 1
    assert "free space" in result.stderr
    assert (len(papers_in(small_graph)), turtle_of(small_graph)) == (8, before)
    assert kg.build(file, small_graph).report.totals.papers == 40
