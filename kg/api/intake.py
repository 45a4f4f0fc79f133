"""Reading and cleaning a build's inputs. A file whose records are all in the library is not read again."""

import hashlib
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Protocol, cast, runtime_checkable

import msgspec

from kg.api.release import release_stamp
from kg.api.report import Progress
from kg.errors import InputError
from kg.folder.layout import Folder, PathLike
from kg.library import Entry, Library, digest, record_digest
from kg.records import Record
from kg.sources import Problem, read_papers, read_rows
from kg.sources.files import files_under

#: Hashing this much takes about a second. A larger folder mostly holds things that are never read.
MOST_BYTES_HASHED = 1 << 30
#: The source of papers that were given as dicts or a DataFrame.
ROWS = "rows"

Row = Mapping[str, Any]


@runtime_checkable
class DataFrame(Protocol):
    """As much of a pandas DataFrame as a build needs."""

    def to_dict(self, orient: Any) -> Any: ...


Inputs = PathLike | Row | DataFrame | Iterable[PathLike | Row | DataFrame]


class Reading(msgspec.Struct, frozen=True):
    """What reading an input gave: the digests of its records, and its problems."""

    digests: tuple[str, ...]
    problems: tuple[Problem, ...]


def as_inputs(inputs: Inputs | None) -> list[str | list[Row]]:
    """Each path as a string, then all rows as one list."""
    if inputs is None:
        return []
    paths: list[str | list[Row]] = []
    rows: list[Row] = []
    several = isinstance(inputs, Iterable) and not isinstance(inputs, str | Mapping | DataFrame)
    for item in cast(Iterable[object], inputs) if several else [inputs]:
        if isinstance(item, str) and not item:  # an unset shell variable must not mean this whole folder
            raise InputError("An input's name is empty. Give a file or a folder; . is the current one.")
        if isinstance(item, str | os.PathLike):
            paths.append(os.path.expanduser(item))  # noqa: PTH111 (Path would turn "./-" into standard input)
        elif isinstance(item, Mapping):
            rows.append(item)
        elif isinstance(item, DataFrame):
            rows += item.to_dict("records")
        else:
            raise InputError(
                f"Cannot read papers from a {type(item).__name__}. Give paths, dicts or a DataFrame."
            )
    return [*paths, rows] if rows else paths


class Intake:
    """The entries and problems of all inputs of one build."""

    def __init__(
        self,
        library: Library,
        stored: Mapping[str, Entry],
        folder: Folder,
        format: str | None,
        columns: Mapping[str, str] | None,
        progress: Progress,
    ) -> None:
        self._library, self._stored, self._folder = library, stored, folder
        self._format, self._columns, self._progress = format, dict(columns or {}), progress
        self._problems: list[Problem] = []
        self._new_readings: dict[str, Reading] = {}
        self.entries: dict[str, Entry] = {}
        self.count = 0

    def take(self, source: str | list[Row]) -> None:
        if isinstance(source, str):
            reading = self._read_path(source)
        else:
            reading = self._read(read_rows(source, columns=self._columns), ROWS)
        self._problems += reading.problems
        self.count += len(reading.digests)

    def problems(self, kind: str) -> tuple[Problem, ...]:
        return tuple(problem for problem in self._problems if problem.kind == kind)

    def refuse_broken(self) -> None:
        if broken := self.problems("broken"):
            more = f" (and {len(broken) - 1} more)" if len(broken) > 1 else ""
            raise InputError(f"{broken[0]}{more}\nNothing was changed. Mend it, or build without --strict.")

    def remember(self) -> None:
        self._library.add_readings(self._new_readings)

    def _read_path(self, path: str) -> Reading:
        fingerprint = self._fingerprint(path)
        reading = self._library.reading(fingerprint, Reading) if fingerprint else None
        if reading and all(key in self._stored for key in reading.digests):
            self.entries |= {key: self._stored[key] for key in reading.digests}
            return reading
        items = read_papers([path], format=self._format, columns=self._columns, skip=self._folder.path)
        reading = self._read(items, path)
        if fingerprint:
            self._new_readings[fingerprint] = reading
        return reading

    def _read(self, items: Iterable[Record | Problem], source: str) -> Reading:
        from kg.clean import clean_record

        name = ascii(Path(source).absolute().name)  # any file name can be stored this way
        digests: list[str] = []
        problems: list[Problem] = []
        for number, item in enumerate(items, 1):
            if isinstance(item, Problem):
                problems.append(item)
            elif (record := clean_record(item)).title or record.abstract:
                digests.append(record_digest(record))
                self.entries[digests[-1]] = Entry(record, name)
                self._progress("Reading", self.count + len(digests), None)
            else:
                place = f"record {record.id!r}" if record.id else f"record {number}"
                problems.append(Problem(source, place, "has neither a title nor an abstract", "broken"))
        if not digests:
            why = f"\n{problems[0]}" if problems else " Each needs a title or an abstract."
            raise InputError(f"Found no papers in {'the given rows' if source is ROWS else source}.{why}")
        return Reading(tuple(digests), tuple(problems))

    def _fingerprint(self, path: str) -> str | None:
        """A hash of all that decides what reading a file or folder gives; None if it cannot be known."""
        if path == "-":
            return None
        hashes, size = [], 0
        try:
            for file in files_under(Path(path), self._folder.path) if Path(path).is_dir() else [Path(path)]:
                size += file.stat().st_size
                if size > MOST_BYTES_HASHED or not file.is_file():
                    return None
                with file.open("rb") as content:
                    hashes.append((os.fspath(file), hashlib.file_digest(content, "sha256").hexdigest()))
        except OSError:  # the reader will say what is wrong
            return None
        return digest(ascii((sorted(hashes), self._format, self._columns, release_stamp())).encode())
