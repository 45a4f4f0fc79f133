import pytest

from kg.query import Workers, read_query
from kg.rdf import build_index, write_turtle
from kg.records import Settings
from tests.rdf.known_graph import known_graph


@pytest.fixture(scope="session")
def turtle(tmp_path_factory):
    folder = tmp_path_factory.mktemp("known")
    write_turtle(known_graph(), Settings(), folder, model_version="test")
    return folder


@pytest.fixture(scope="session")
def index(turtle, tmp_path_factory):
    folder = tmp_path_factory.mktemp("index")
    build_index(turtle, folder)
    return folder


@pytest.fixture(scope="session")
def ask(index):
    """`ask(query, **parameters)` answers from the known graph, on a warm worker."""
    with Workers() as workers:
        yield lambda query, /, **parameters: workers.run(index, read_query(query), parameters, 60)
