"""A generation: all that one build derived, written aside and never changed afterwards."""

import os
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from kg.filenames import PUBLIC_FILES
from kg.folder.layout import Folder
from kg.records import EntityType, Settings

INDEX = "index"
RECORDS, VECTORS, POSITIONS = "records.msgpack", "vectors.msgpack", "positions.msgpack"
_BLOCK = 1 << 20

T = TypeVar("T")


class Checksum(msgspec.Struct, frozen=True, array_like=True):
    """Tells a file that was damaged or edited from the one that was written."""

    size: int
    crc: int

    def fits(self, path: Path, *, thoroughly: bool = True) -> bool:
        """The size alone, which costs nothing, catches files that are missing or cut short."""
        return (
            path.is_file() and path.stat().st_size == self.size and (not thoroughly or checksum(path) == self)
        )


def checksum(path: Path) -> Checksum:
    size = crc = 0
    with path.open("rb") as file:
        while block := file.read(_BLOCK):
            size, crc = size + len(block), zlib.crc32(block, crc)
    return Checksum(size, crc)


class Totals(msgspec.Struct, frozen=True, kw_only=True):
    """How much a graph holds."""

    papers: int
    entities: dict[EntityType, int]
    edges: int
    themes: int
    #: The label of the entity that most papers are about, to make an example of.
    commonest: str = ""


class Manifest(msgspec.Struct, frozen=True, kw_only=True):
    """The library's note of its current generation. Committing it is what changes the graph."""

    name: str
    #: A hash of everything that the generation was derived from.
    stamp: str
    model_version: str
    settings: Settings
    totals: Totals
    #: By path within the generation.
    files: dict[str, Checksum]


class Generation:
    """The files of one generation. The three public ones move up into the folder once it is current."""

    def __init__(self, folder: Folder, manifest: Manifest) -> None:
        self.folder, self.manifest = folder, manifest
        self.path = folder.generations / Path(manifest.name).name

    def waiting(self) -> list[str]:
        """The public files that have not moved up yet."""
        return [name for name in PUBLIC_FILES if (self.path / name).exists()]

    def file(self, name: str) -> Path:
        return (
            self.folder.path / name
            if name in PUBLIC_FILES and name not in self.waiting()
            else self.path / name
        )

    def is_whole(self, part: str = "", *, thoroughly: bool = True) -> bool:
        """Whether a file, the index, or by default everything is as it was written."""
        return all(
            wanted.fits(self.file(name), thoroughly=thoroughly)
            for name, wanted in self.manifest.files.items()
            if part in ("", name.partition("/")[0])
        )

    def load(self, name: str, kind: type[T]) -> T | None:
        """A snapshot, or None if it is gone, damaged or in another release's shape."""
        try:
            data = (self.path / name).read_bytes()
            whole = Checksum(len(data), zlib.crc32(data)) == self.manifest.files.get(name)
            return msgspec.msgpack.decode(data, type=kind) if whole else None
        except (FileNotFoundError, msgspec.DecodeError):
            return None


def write_snapshots(staging: Path, snapshots: Mapping[str, Any]) -> None:
    for name, value in snapshots.items():
        (staging / name).write_bytes(msgspec.msgpack.encode(value))


def seal(staging: Path) -> dict[str, Checksum]:
    """Note what each file holds, and get the public ones onto the disk, safe from a power cut."""
    for name in PUBLIC_FILES:
        with (staging / name).open("r+b") as file:
            os.fsync(file.fileno())
    files = sorted(path for path in staging.rglob("*") if path.is_file())
    return {path.relative_to(staging).as_posix(): checksum(path) for path in files}
