"""Changing a graph so that, whenever the process ends, the folder holds the old one or the new one."""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import takewhile
from pathlib import Path

from kg.errors import LibraryError
from kg.folder.generation import Generation, Manifest
from kg.folder.layout import Folder
from kg.folder.lock import locked
from kg.folder.reading import MANIFEST, committed
from kg.folder.switch import clear_generations, finish_switch, keep_foreign_files, refuse_foreign_folder
from kg.library import Library, create_library, open_library


class Writer:
    """The one process that may change the graph."""

    def __init__(self, folder: Folder, library: Library) -> None:
        self.folder, self.library = folder, library
        self.current = committed(folder, library)
        if self.current:
            finish_switch(self.current)

    @contextmanager
    def staging(self) -> Iterator[Path]:
        """An empty folder for the next generation, deleted again if filling it fails."""
        clear_generations(self.folder, keep={self.current.path.name} if self.current else set())
        path = self.folder.generations / secrets.token_hex(8)
        path.mkdir(parents=True)
        try:
            yield path
        except BaseException:
            shutil.rmtree(path, ignore_errors=True)
            raise

    def commit(self, manifest: Manifest) -> None:
        """Make a staged generation, and all changes to the library, current.

        The generation before stays until the next build, for the readers that are still in it.
        """
        self.library.set(MANIFEST, manifest)
        keep_foreign_files(self.folder, self.current)
        self.library.commit()
        self.current = Generation(self.folder, manifest)
        finish_switch(self.current)

    def provide(self, name: str, text: str) -> None:
        """Give the user a file to edit, unless there is one."""
        path, aside = self.folder.path / name, self.folder.private / name
        if not path.exists() and not path.is_symlink():
            aside.write_bytes(text.encode())
            aside.replace(path)


@contextmanager
def writing(folder: Folder) -> Iterator[Writer]:
    """Lock the graph and open its library, making both if need be."""
    if folder.path.exists() and not folder.path.is_dir():
        raise LibraryError(f"{folder.name} is a file, and a graph is a folder. Choose another with -g.")
    refuse_foreign_folder(folder)
    try:
        with _locked_without_trace(folder), _library_of(folder) as library:
            yield Writer(folder, library)
    except OSError as error:
        raise LibraryError(
            f"Cannot write {error.filename or folder.name}: {error.strerror or error}. "
            "No paper is lost. Check free space and permissions, then run the command again."
        ) from error


@contextmanager
def _locked_without_trace(folder: Folder) -> Iterator[None]:
    """Folders that were made for the lock go again if the build fails and they are still empty."""
    made = list(takewhile(lambda path: not path.exists(), [folder.private, *folder.private.parents]))
    try:
        with locked(folder, leave_no_file=bool(made)):
            yield
    except BaseException:
        for path in (folder.generations, *made) if made else ():
            with suppress(OSError):
                path.rmdir()
        raise


@contextmanager
def _library_of(folder: Folder) -> Iterator[Library]:
    """A new library is taken away again if the build fails before it has anything worth keeping."""
    is_new, aside = not folder.library.exists(), folder.private / "new.sqlite"
    try:
        if is_new:
            create_library(folder.library, aside)
        with open_library(folder.library, to_change=True) as library:
            yield library
    except BaseException:
        aside.unlink(missing_ok=True)
        if is_new and folder.library.exists():
            with open_library(folder.library) as library:
                empty = library.is_empty()
            if empty:
                folder.library.unlink()
        raise
