"""Moving a committed generation's public files into place, without harming anyone else's."""

import logging
import shutil
from itertools import count

from kg.errors import LibraryError
from kg.filenames import PUBLIC_FILES
from kg.folder.generation import Generation
from kg.folder.layout import Folder


def finish_switch(generation: Generation) -> None:
    """Each move is atomic, and whoever holds the lock next can make those that are left."""
    for name in generation.waiting():
        (generation.path / name).replace(generation.folder.path / name)


def refuse_foreign_folder(folder: Folder) -> None:
    """A folder with an `index.html` and no graph is someone's web site, not a place for ours."""
    taken = [name for name in PUBLIC_FILES if (folder.path / name).exists()]
    if taken and len(taken) < len(PUBLIC_FILES) and not folder.library.exists():
        raise LibraryError(
            f"{folder.name} is not a graph's folder, and a build would replace its {taken[0]}. "
            "Move that file away, or choose another folder with -g."
        )


def keep_foreign_files(folder: Folder, current: Generation | None) -> None:
    """Rename what stands in a public file's place and is not what the last build put there."""
    for name in PUBLIC_FILES:
        path = folder.path / name
        if path.exists() and not (current and current.is_whole(name)):
            kept = next(free for n in count(1) if not (free := path.with_name(f"{name}.kept-{n}")).exists())
            path.rename(kept)
            logging.getLogger("kg").warning("%s is not as a build left it. It is kept as %s.", name, kept)


def clear_generations(folder: Folder, keep: set[str]) -> None:
    """Delete old and half-written generations. What a reader on Windows has open goes next time."""
    for path in folder.generations.glob("*"):
        if path.name not in keep:
            shutil.rmtree(path, ignore_errors=True)
