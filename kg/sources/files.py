"""Finds the files of a folder, and unpacks a file's bytes within the size limit."""

import gzip
import io
import os
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from kg.errors import InputError
from kg.filenames import PUBLIC_FILES
from kg.sources.limits import MAX_FILE_BYTES

_TOOL_FOLDERS = {"__MACOSX", "__pycache__", "node_modules"}
_GZIP = b"\x1f\x8b"
_TOO_LARGE = f"holds more than the limit of {MAX_FILE_BYTES >> 20} MB. Split it, or filter it first."


def is_graph(folder: Path, skip: Path | None) -> bool:
    """Whether this is the folder of the graph being built, or of another one."""
    return (skip is not None and folder.resolve() == skip.resolve()) or all(
        (folder / name).exists() for name in PUBLIC_FILES
    )


def files_under(folder: Path, skip: Path | None) -> Iterator[Path]:
    """Every file below a folder, by name, except hidden ones, graphs and what linked folders hold."""
    unreadable: list[OSError] = []
    for parent, folders, names in os.walk(folder, onerror=unreadable.append):
        folders[:] = sorted(
            name for name in folders if not _is_hidden(name) and not is_graph(Path(parent, name), skip)
        )
        yield from (Path(parent, name) for name in sorted(names) if not _is_hidden(name))
    # Reading them fails again, and is reported like any other file.
    yield from (Path(error.filename) for error in unreadable)


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "~$")) or name in _TOOL_FOLDERS


def read_file(path: Path) -> bytes:
    """A file's content, unpacked if it is gzipped."""
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise InputError(_TOO_LARGE)
        with path.open("rb") as stream:
            return read_stream(stream)
    except FileNotFoundError:
        raise InputError("no such file or folder. Check the path.") from None
    except OSError as error:
        raise InputError(f"cannot be read ({error.strerror}).") from None


def read_stream(stream: IO[bytes]) -> bytes:
    """A stream's content, unpacked if it is gzipped."""
    data = _read_within_limit(stream)
    if not data.startswith(_GZIP):
        return data
    try:
        return _read_within_limit(gzip.GzipFile(fileobj=io.BytesIO(data)))
    except (EOFError, gzip.BadGzipFile, zlib.error):
        raise InputError("the gzip file is damaged or cut short. Download it again.") from None


def _read_within_limit(stream: IO[bytes] | gzip.GzipFile) -> bytes:
    content = io.BytesIO()
    while piece := stream.read(2**20):
        content.write(piece)
        if content.tell() > MAX_FILE_BYTES:
            raise InputError(_TOO_LARGE)
    return content.getvalue()
