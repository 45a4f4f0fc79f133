"""`version-1.sqlite` was written by the first release. It is never made again: every release must open it."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import kg
from kg.errors import LibraryError
from kg.library import migrations, open_library


@pytest.fixture
def library(tmp_path):
    (tmp_path / "graph").mkdir()
    return shutil.copyfile(
        Path(__file__).with_name("version-1.sqlite"), tmp_path / "graph" / "library.sqlite"
    )


@pytest.fixture
def next_format(tmp_path, monkeypatch):
    """The file of a format that does not exist yet."""
    path = (
        shutil.copytree(migrations.FORMATS, tmp_path / "formats") / f"{migrations.current_format() + 1}.sql"
    )
    monkeypatch.setattr(migrations, "FORMATS", path.parent)
    return path


def format_of(library):
    with closing(sqlite3.connect(library)) as connection:
        return migrations.stored_format(connection, library)


def test_a_version_1_library_keeps_its_papers_and_settings(library, sample_rows):
    graph = kg.build(sample_rows[3], library.parent)
    assert set(graph.records.papers) == {row["id"] for row in sample_rows[:4]}
    assert graph.paper("second-key").id == "bahdanau2015-attention"
    assert (graph.settings.base_iri, graph.settings.min_confidence) == ("https://lab.example/kg/", 0.6)
    assert format_of(library) == migrations.current_format()


def test_a_version_1_library_answers_a_reader_at_once(library):
    assert len(kg.Graph(library.parent).papers) == 3


def test_a_writer_migrates_the_file_and_a_reader_only_a_copy(library, next_format):
    next_format.write_text("UPDATE records SET source = 'migrated';")
    before = library.read_bytes()
    with open_library(library) as reader:
        assert {entry.source for entry in reader.entries().values()} == {"migrated"}
    assert library.read_bytes() == before
    with open_library(library, to_change=True) as writer:
        assert {entry.source for entry in writer.entries().values()} == {"migrated"}
    assert format_of(library) == int(next_format.stem)


def test_a_migration_that_fails_changes_nothing(library, next_format):
    next_format.write_text("DELETE FROM records; DELETE FROM no_such_table;")
    before = library.read_bytes()
    with pytest.raises(LibraryError), open_library(library, to_change=True):
        pass
    assert library.read_bytes() == before
