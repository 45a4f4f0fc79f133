"""One generation of a graph, loaded piece by piece, and made again from the library if a piece is damaged."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from kg.errors import GraphBusyError, LibraryError, NoGraphError
from kg.filenames import GRAPH_TURTLE, PAGE, TURTLE_FILES
from kg.folder.generation import INDEX, POSITIONS, RECORDS, VECTORS, Generation
from kg.folder.layout import Folder, PathLike
from kg.folder.reading import copy_turtle, current_generation
from kg.records import KnowledgeGraph, Positions, Settings

T = TypeVar("T")


class StoredGraph:
    """What a graph's folder held when this was made. Once that is two builds old, it moves to the newest."""

    def __init__(self, folder: PathLike | None = None) -> None:
        self._folder = Folder(folder)
        #: A published graph has its Turtle and no library. It can still be queried and validated.
        self._published = self.path if self.path.is_file() else self.path / GRAPH_TURTLE
        self._turtle_only = not self._folder.library.exists() and self._published.is_file()
        if not self._turtle_only:
            self._current = current_generation(self._folder)

    @property
    def path(self) -> Path:
        """The graph's folder."""
        return self._folder.path

    @property
    def generation(self) -> str:
        """A name that changes whenever the graph's files are rewritten."""
        return self._current.manifest.name

    @property
    def settings(self) -> Settings:
        return self._current.manifest.settings

    @cached_property
    def records(self) -> KnowledgeGraph:
        """The whole graph as typed records."""
        return self._load(RECORDS, KnowledgeGraph)

    @cached_property
    def positions(self) -> Positions:
        """Each paper's place on the map."""
        return self._load(POSITIONS, Positions)

    @cached_property
    def vectors(self) -> dict[str, bytes]:
        """Each paper's unit vector, as little-endian float16."""
        return self._load(VECTORS, dict[str, bytes])

    @property
    def index_path(self) -> Path:
        """What `kg.query.run_query` reads: the index or, if a damaged one cannot be remade, the Turtle."""
        if self._turtle_only:
            return self._published
        if not self._current.is_whole(INDEX, thoroughly=False):
            try:
                self._recover(INDEX)
            except (GraphBusyError, LibraryError):
                if not all(map(self._current.is_whole, TURTLE_FILES)):
                    raise
                return self._current.file(GRAPH_TURTLE)
        return self._current.path / INDEX

    @property
    def page_path(self) -> Path:
        """The explorer."""
        if not (self._folder.page if self._turtle_only else self._current.file(PAGE)).exists():
            self._recover(PAGE)
        return self._folder.page

    def mend_index(self) -> bool:
        """After a query has failed: if the index is damaged, make it again and say so."""
        if self._turtle_only or self._current.is_whole(INDEX):
            return False
        self._recover(INDEX)
        return True

    @contextmanager
    def _turtle(self) -> Iterator[Path]:
        """A folder with both Turtle files, or the one bare file. No build changes it while the block runs."""
        from tempfile import TemporaryDirectory

        if self._turtle_only:
            yield self.path
            return
        for name in TURTLE_FILES:
            if not self._current.file(name).exists():
                self._recover(name)
        with TemporaryDirectory(prefix="paperkg-") as copy:
            copy_turtle(self._folder, Path(copy))
            yield Path(copy)

    @cached_property
    def _current(self) -> Generation:
        if self._turtle_only:
            raise NoGraphError(
                f"{self._folder.name} has no library, so it can only be queried and validated. "
                "Name the folder that `kg build` wrote."
            )
        return current_generation(self._folder)

    def _refresh(self) -> None:
        """Move to the newest generation, and forget all that was loaded from this one."""
        for kind in type(self).__mro__:
            for name, member in vars(kind).items():
                if isinstance(member, cached_property):
                    self.__dict__.pop(name, None)

    def _load(self, name: str, kind: type[T]) -> T:
        if (value := self._current.load(name, kind)) is None:
            self._refresh()
        if value is None and (value := self._current.load(name, kind)) is None:
            self._rebuild(name)
        if value is None and (value := self._current.load(name, kind)) is None:
            raise LibraryError(f"Cannot read {self._current.path / name}. Run `kg build` to make it again.")
        return value

    def _recover(self, part: str) -> None:
        self._refresh()
        if not self._current.is_whole(part):
            self._rebuild(part)

    def _rebuild(self, part: str) -> None:
        from kg.api.extracting import Run
        from kg.api.updating import updating

        message = "The graph's %s is missing or damaged, so its files are made again from the library."
        logging.getLogger("kg").warning(message, part)
        with updating(self._folder, {}, Run()) as update:
            update.apply(update.stored)
        self._refresh()
