"""Telling this installation of the package from any other, since what it derives may differ."""

import os
from functools import cache
from pathlib import Path

from kg.library import digest


@cache
def release_stamp() -> str:
    """Changes on an upgrade, and also on an edit to a checkout, which a version number would miss."""
    package, seen = Path(__file__).parents[1], []
    for folder, subfolders, names in os.walk(package):
        subfolders[:] = (name for name in subfolders if name != "__pycache__")
        for name in names:
            status = Path(folder, name).stat()
            seen.append((name, status.st_size, status.st_mtime_ns))
    return digest(repr(sorted(seen)).encode())
