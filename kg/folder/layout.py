"""What lies where in a graph's folder."""

import os
from pathlib import Path

from kg.filenames import CORRECTIONS_FILE, PAGE, TURTLE_FILES, default_graph

PathLike = str | os.PathLike[str]


class Folder:
    """A graph's folder. Everything under `private` is derived, and can be deleted."""

    def __init__(self, path: PathLike | None = None) -> None:
        #: As the user wrote it, for messages.
        self.name = os.fspath(path or default_graph())
        self.path = Path(self.name).expanduser().absolute()
        self.page, self.corrections = self.path / PAGE, self.path / CORRECTIONS_FILE
        self.library = self.path / "library.sqlite"
        self.private = self.path / ".paperkg"
        self.generations = self.private / "generations"

    def own_paths(self) -> list[Path]:
        """All that belongs to the graph, and that nothing else may be written over."""
        turtle = (self.path / name for name in TURTLE_FILES)
        return [*turtle, self.page, self.corrections, self.library, self.private]
