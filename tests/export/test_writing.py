import zipfile

import pytest

from kg.errors import KgError
from kg.export import EXPORT_FORMATS, spreadsheet

EVERY_FORMAT = pytest.mark.parametrize("format", EXPORT_FORMATS)


def content(path):
    if path.is_dir():
        return b"".join(map(content, sorted(path.iterdir())))
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            return b"".join(map(archive.read, archive.namelist()))
    return path.read_bytes()


@EVERY_FORMAT
def test_without_abstracts_none_of_their_sentences_is_written(exported, format):
    assert b"secret" in content(exported("with", format))
    assert b"secret" not in content(exported("without", format, abstracts=False))


@EVERY_FORMAT
def test_an_export_is_the_same_each_time(exported, format):
    assert content(exported("one", format)) == content(exported("two", format))


@EVERY_FORMAT
def test_an_empty_graph_can_be_exported_to_a_new_folder(exported, format):
    assert exported("new/folder/out", format, empty=True).exists()


def test_a_failure_leaves_the_old_file_and_nothing_else(exported, tmp_path, monkeypatch):
    before = exported("t.csv").read_bytes()

    def fill_the_disk(source, path):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(spreadsheet, "write_csv", fill_the_disk)
    with pytest.raises(KgError, match=r"Cannot write .*t\.csv: No space"):
        exported("t.csv")
    assert (tmp_path / "t.csv").read_bytes() == before
    assert sorted(path.name for path in tmp_path.iterdir()) == ["graph", "t.csv"]


@pytest.mark.parametrize(
    "name", ["graph/graph.ttl", "graph/../graph/evidence.ttl", "link", "private/x/y.csv"]
)
def test_the_graphs_own_files_are_refused_under_any_name(exported, turtle, tmp_path, name):
    (tmp_path / "link").symlink_to(turtle / "graph.ttl")
    with pytest.raises(KgError, match="belongs to the graph"):
        exported(name, "csv", protected=[tmp_path / "private"])


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("out.txt", {}, "Cannot tell the format"),
        ("out", {"format": "pdf"}, "no export format 'pdf'"),
        ("out.ttl", {"papers": ["a"]}, "holds the whole graph"),
        ("graph", {"format": "csv"}, "not an ordinary file"),
        ("graph/graph.ttl", {"format": "neo4j"}, "is a folder"),
    ],
)
def test_a_request_that_cannot_be_met_says_why(exported, name, options, message):
    with pytest.raises(KgError, match=message):
        exported(name, **options)
