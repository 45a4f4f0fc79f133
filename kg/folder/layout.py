"""What lies where in a graph's folder."""

import os
from pathlib import Path

from kg import DEFAULT_GRAPH, GRAPH_VARIABLE

GRAPH_TURTLE, EVIDENCE_TURTLE, PAGE = "graph.ttl", "evidence.ttl", "index.html"
TURTLE_FILES = (GRAPH_TURTLE, EVIDENCE_TURTLE)
PUBLIC_FILES = (*TURTLE_FILES, PAGE)

PathLike = str | os.PathLike[str]


class Folder:
    """A graph's folder. Everything under `private` is derived, and can be deleted."""

    def __init__(self, path: PathLike | None = None) -> None:
        #: As the user wrote it, for messages.
        self.name = os.fspath(path or os.environ.get(GRAPH_VARIABLE) or DEFAULT_GRAPH)
        self.path = Path(self.name).expanduser().absolute()
        self.library = self.path / "library.sqlite"
        self.private = self.path / ".paperkg"
        self.generations = self.private / "generations"
