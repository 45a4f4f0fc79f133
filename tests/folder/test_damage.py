import os
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

import kg
from kg.api import querying
from kg.errors import LibraryError
from kg.filenames import PUBLIC_FILES
from kg.folder.layout import Folder
from kg.folder.lock import locked

COUNT = "SELECT (COUNT(*) AS ?n) { ?p a kg:Paper }"


def count(graph):
    return graph.query(COUNT)[0]["n"]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file() and path.name != "lock"}


def overwrite_tables(index):
    for path in index.glob("*.sst"):
        path.write_bytes(b"\xff" * path.stat().st_size)


@pytest.mark.parametrize(
    "damage", [shutil.rmtree, overwrite_tables, lambda index: (index / "CURRENT").write_bytes(b"")]
)
def test_a_damaged_index_is_rebuilt_by_the_next_query(small_graph, damage, caplog):
    damage(kg.Graph(small_graph).index_path)
    assert count(kg.Graph(small_graph)) == 8
    assert "made again" in caplog.text


def test_a_query_reads_the_turtle_while_a_damaged_index_cannot_be_rebuilt(small_graph):
    shutil.rmtree(kg.Graph(small_graph).index_path)
    with locked(Folder(small_graph)):
        assert count(kg.Graph(small_graph)) == 8


@pytest.mark.parametrize("name", PUBLIC_FILES)
def test_a_deleted_output_comes_back_the_same(small_graph, name):
    before = (small_graph / name).read_bytes()
    (small_graph / name).unlink()
    assert kg.build(graph=small_graph).report.extracted == 0
    assert (small_graph / name).read_bytes() == before


def test_the_library_alone_is_enough_to_restore_everything(small_graph, turtle_of, tmp_path):
    (tmp_path / "restored").mkdir()
    shutil.copy(small_graph / "library.sqlite", tmp_path / "restored")
    restored, original = kg.Graph(tmp_path / "restored"), kg.Graph(small_graph)
    assert (restored.records, restored.positions) == (original.records, original.positions)
    assert turtle_of(restored.path) == turtle_of(small_graph)


def test_the_turtle_alone_can_be_queried_and_validated(small_graph):
    (small_graph / "library.sqlite").unlink()
    graph = kg.Graph(small_graph)
    assert count(graph) == 8
    assert graph.validate().conforms


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: b"not a database" * 500,
        lambda data: data[: len(data) // 2],
        lambda data: data[:4096] + b"\xff" * (len(data) - 4096),
        lambda data: data.replace(b"Attention Is All", b"Attention Is Any"),
    ],
)
def test_a_damaged_library_is_refused_and_left_untouched(small_graph, sample_rows, damage):
    library = small_graph / "library.sqlite"
    library.write_bytes(damage(library.read_bytes()))
    before = contents(small_graph)
    with pytest.raises(LibraryError, match="damaged"):
        kg.build(sample_rows[9], small_graph)
    assert contents(small_graph) == before


def test_a_damaged_extraction_is_made_again(small_graph, turtle_of):
    before = turtle_of(small_graph)
    with closing(sqlite3.connect(small_graph / "library.sqlite")) as connection, connection:
        connection.execute("UPDATE extractions SET extraction = x'00' WHERE rowid = 1")
    assert kg.build(graph=small_graph, relayout=True).report.extracted == 1
    assert turtle_of(small_graph) == before


def test_a_library_from_a_newer_release_is_refused_and_left_untouched(small_graph):
    with closing(sqlite3.connect(small_graph / "library.sqlite")) as connection:
        connection.execute("PRAGMA user_version = 999")
    before = contents(small_graph)
    for use in (kg.Graph, lambda folder: kg.build(graph=folder)):
        with pytest.raises(LibraryError, match="newer release"):
            use(small_graph)
    assert contents(small_graph) == before


def test_files_that_are_not_ours_survive_every_change(small_graph, sample_rows, caplog):
    (small_graph / "notes").mkdir()
    for name in ("notes/todo.txt", "graph.ttl.kept-1", "graph.ttl"):
        (small_graph / name).write_text(f"my own {name}")
    kg.build(sample_rows[9], small_graph).remove(sample_rows[0]["id"])
    kept = [
        (small_graph / name).read_text()
        for name in ("notes/todo.txt", "graph.ttl.kept-1", "graph.ttl.kept-2")
    ]
    assert kept == ["my own notes/todo.txt", "my own graph.ttl.kept-1", "my own graph.ttl"]
    assert "graph.ttl.kept-2" in caplog.text


@pytest.mark.parametrize("name", ["index.html", "library.sqlite"])
def test_someone_elses_folder_is_refused(sample_rows, tmp_path, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(LibraryError, match=name):
        kg.build(sample_rows[0], tmp_path)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {name: "mine"}


def test_a_file_is_no_folder(sample_rows, tmp_path):
    (tmp_path / "graph").touch()
    with pytest.raises(LibraryError, match="is a file"):
        kg.build(sample_rows[0], tmp_path / "graph")


def test_a_moved_folder_of_any_name_is_up_to_date_and_has_no_links(small_graph, tmp_path):
    moved = small_graph.rename(tmp_path / "my graph #1 100% é")
    assert not kg.build(graph=moved).report.rewritten
    assert count(kg.Graph(moved)) == 8
    assert not any(path.is_symlink() for path in moved.rglob("*"))


def test_reading_changes_nothing_and_works_on_a_read_only_folder(small_graph):
    before, paths = contents(small_graph), [small_graph, *small_graph.rglob("*")]
    for path in paths:
        path.chmod(0o555)
    try:
        graph = kg.Graph(small_graph)
        assert (count(graph), len(graph.papers), len(graph.related("devlin2019-bert", top=3))) == (8, 8, 3)
        if not os.access(small_graph, os.W_OK):
            with pytest.raises(LibraryError, match="permissions"):
                graph.remove("devlin2019-bert")
    finally:
        for path in paths:
            path.chmod(0o755)
    assert contents(small_graph) == before


def test_an_open_graph_keeps_its_generation_for_one_build_and_then_moves_on(small_graph, sample_rows):
    one, other = kg.Graph(small_graph), kg.Graph(small_graph)
    kg.build(sample_rows[8], small_graph)
    assert count(one) == len(one.papers) == 8
    kg.build(sample_rows[9], small_graph)
    assert count(one) == len(one.papers) == len(other.papers) == 10


def test_readers_beside_a_writer_see_only_whole_graphs(small_graph, sample_rows):
    def add_in_pairs():
        for start in range(8, 16, 2):
            kg.build(sample_rows[start : start + 2], small_graph)

    with ThreadPoolExecutor(1) as pool:
        writer, seen = pool.submit(add_in_pairs), []
        while not writer.done():
            seen.append(count(kg.Graph(small_graph)))
        writer.result()
    assert seen == sorted(seen)
    assert set(seen) <= {8, 10, 12, 14, 16}


def test_a_query_that_builds_outrun_twice_is_still_answered(small_graph, sample_rows, monkeypatch):
    real, waiting = querying.run_query, [sample_rows[8:10], sample_rows[10:12]]

    def after_two_builds(index, **options):
        for row in waiting.pop() if waiting else ():
            kg.build(row, small_graph)
        return real(index, **options)

    monkeypatch.setattr(querying, "run_query", after_two_builds)
    assert count(kg.Graph(small_graph)) == 12
