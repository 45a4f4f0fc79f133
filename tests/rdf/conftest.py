import pytest

from kg.rdf import write_turtle
from kg.records import Settings
from tests.rdf.known_graph import known_graph


@pytest.fixture
def write(tmp_path):
    """`write(graph, **settings)` gives the folder with its Turtle."""

    def write(graph=None, **settings):
        write_turtle(graph or known_graph(), Settings(**settings), tmp_path, model_version="test")
        return tmp_path

    return write
