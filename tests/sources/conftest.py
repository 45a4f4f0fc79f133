import json

import pytest

from kg.clean import clean_record
from kg.sources import Problem, read_papers


class Reading:
    """What reading gave: cleaned records, and problems."""

    def __init__(self, results):
        results = list(results)
        self.problems = [result for result in results if isinstance(result, Problem)]
        self.records = [clean_record(result) for result in results if not isinstance(result, Problem)]
        self.titles = [record.title for record in self.records]
        self.texts = [(record.title, record.abstract) for record in self.records]
        self.names = [[author.name for author in record.authors] for record in self.records]


@pytest.fixture
def read_path():
    return lambda *paths, **options: Reading(read_papers(paths, **options))


@pytest.fixture
def read(tmp_path, read_path):
    """`read(name, content)` writes text, bytes or a JSON value to a file, and reads the file."""

    def write_and_read(name, content, **options):
        content = content if isinstance(content, str | bytes) else json.dumps(content, indent=1)
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_path(tmp_path / name, **options)

    return write_and_read
