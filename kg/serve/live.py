"""The graph that a server answers from, which follows rebuilds of its folder."""

from collections.abc import Callable
from pathlib import Path
from threading import Lock

from kg.api.graph import Graph
from kg.errors import LibraryError, NoGraphError
from kg.folder.generation import Manifest
from kg.folder.layout import Folder
from kg.folder.reading import current_generation
from kg.query import Query, QueryResult, Workers


class LiveGraph:
    """Each request sees the newest generation. What was loaded from one is kept until the next."""

    def __init__(self, folder: Path, timeout: float | None) -> None:
        self._folder = folder
        self._timeout = timeout
        self._workers = Workers()
        self._lock = Lock()
        self._graph = Graph(folder)
        self._generation = self._graph.generation

    def manifest(self) -> Manifest:
        """What the newest generation says about itself, without loading it."""
        return current_generation(Folder(self._folder)).manifest

    def current(self) -> Graph:
        with self._lock:
            newest = Graph(self._folder)
            if newest.generation != self._generation:
                self._graph, self._generation = newest, newest.generation
            return self._graph

    def query(self, text: str, abandoned: Callable[[], bool]) -> QueryResult:
        """The text is always SPARQL here: a client can never make the server read a file."""
        while True:
            graph = Graph(self._folder)
            generation = graph.generation
            try:
                return self._workers.run(graph.index_path, Query(text), {}, self._timeout, abandoned)
            except (LibraryError, NoGraphError):
                # Quick rebuilds can delete an index between finding it and opening it.
                if Graph(self._folder).generation == generation and not graph.mend_index():
                    raise

    def close(self) -> None:
        self._workers.close()
