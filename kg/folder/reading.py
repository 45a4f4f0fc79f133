"""Finding a graph's current generation. Readers take no lock, and work on a read-only folder."""

import shutil
from contextlib import suppress
from pathlib import Path

from kg.errors import GraphBusyError, NoGraphError
from kg.filenames import TURTLE_FILES
from kg.folder.generation import Generation, Manifest
from kg.folder.layout import Folder
from kg.folder.switch import finish_switch
from kg.library import Library, open_library

MANIFEST = "manifest"


def no_graph(folder: Folder) -> NoGraphError:
    return NoGraphError(
        f"There is no graph in {folder.name} yet. Make one with `kg build FILE`, or name yours with -g."
    )


def committed(folder: Folder, library: Library) -> Generation | None:
    manifest = library.get(MANIFEST, Manifest)
    return Generation(folder, manifest) if manifest else None


def current_generation(folder: Folder) -> Generation:
    """The last committed generation. If its switch was cut short, and this process may, it finishes it."""
    generation = _last_committed(folder)
    if generation.waiting():
        from kg.folder.lock import locked

        with suppress(GraphBusyError, OSError), locked(folder, patience=0):
            generation = _last_committed(folder)
            finish_switch(generation)
    return generation


def _last_committed(folder: Folder) -> Generation:
    if not folder.library.is_file():
        raise no_graph(folder)
    with open_library(folder.library) as library:
        generation = committed(folder, library)
    if generation is None:
        raise NoGraphError(
            f"The first build of {folder.name} has not finished. If it was stopped, run it again."
        )
    return generation


def copy_turtle(folder: Folder, destination: Path) -> None:
    """Copy both Turtle files as they stand, from one generation even if a build ends meanwhile."""
    while True:
        generation = current_generation(folder)
        for name in TURTLE_FILES:
            try:
                shutil.copyfile(generation.path / name, destination / name)
            except FileNotFoundError:
                shutil.copyfile(folder.path / name, destination / name)
        if _last_committed(folder).path == generation.path:
            return
