"""The SQLite file that is a graph's only state."""

import sqlite3
import zlib
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from kg.errors import LibraryError
from kg.library.entries import Entry
from kg.library.keys import digest
from kg.library.migrations import current_format, migrate, stored_format
from kg.records import Extraction, Record

#: A reader waits this long for a commit, which takes about a second for twenty thousand papers.
BUSY_SECONDS = 60
#: Enough for a folder of a few thousand files; older readings are simply made again.
MOST_READINGS = 10_000

T = TypeVar("T")


class Library:
    """An open library. Changes take effect together at `commit`."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def commit(self) -> None:
        self._connection.commit()

    def is_empty(self) -> bool:
        query = "SELECT 1 FROM state UNION ALL SELECT 1 FROM extractions LIMIT 1"
        return self._connection.execute(query).fetchone() is None

    def get(self, name: str, kind: type[T]) -> T | None:
        row = self._connection.execute("SELECT value FROM state WHERE name = ?", (name,)).fetchone()
        return msgspec.json.decode(row[0], type=kind) if row else None

    def set(self, name: str, value: Any) -> None:
        self._connection.execute("REPLACE INTO state VALUES (?, ?)", (name, msgspec.json.encode(value)))

    def entries(self) -> dict[str, Entry]:
        entries, decode = {}, msgspec.json.Decoder(Record).decode
        for key, source, record in self._connection.execute("SELECT digest, source, record FROM records"):
            if not isinstance(record, bytes) or digest(record) != key:
                raise sqlite3.DatabaseError("a record does not match its checksum")
            entries[key] = Entry(decode(record), source)
        return entries

    def change_entries(self, before: Mapping[str, Entry], after: Mapping[str, Entry]) -> None:
        gone = ((key,) for key in before.keys() - after.keys())
        self._connection.executemany("DELETE FROM records WHERE digest = ?", gone)
        new = (
            (key, after[key].source, msgspec.json.encode(after[key].record))
            for key in after
            if key not in before
        )
        self._connection.executemany("INSERT INTO records VALUES (?, ?, ?)", new)

    def extractions(self, model: str, text_digests: Collection[str]) -> dict[str, Extraction]:
        """Those that are stored and whole. The others can be made again."""
        decode = msgspec.msgpack.Decoder(Extraction).decode
        query = "SELECT text_digest, checksum, extraction FROM extractions WHERE model = ?"
        return {
            key: decode(data)
            for key, checksum, data in self._connection.execute(query, (model,))
            if key in text_digests and zlib.crc32(data) == checksum
        }

    def add_extractions(self, model: str, extractions: Mapping[str, Extraction]) -> None:
        encoded = ((key, msgspec.msgpack.encode(extraction)) for key, extraction in extractions.items())
        rows = ((model, key, zlib.crc32(data), data) for key, data in encoded)
        self._connection.executemany("REPLACE INTO extractions VALUES (?, ?, ?, ?)", rows)

    def forget_extractions(self, text_digests: Iterable[str]) -> None:
        models = [model for [model] in self._connection.execute("SELECT DISTINCT model FROM extractions")]
        rows = ((model, key) for key in text_digests for model in models)
        self._connection.executemany("DELETE FROM extractions WHERE model = ? AND text_digest = ?", rows)

    def keep_only_models(self, current: str, previous: str) -> None:
        """Going back to the model before costs nothing, and older ones' results do not pile up."""
        self._connection.execute("DELETE FROM extractions WHERE model NOT IN (?, ?)", (current, previous))

    def reading(self, fingerprint: str, kind: type[T]) -> T | None:
        query = "SELECT reading FROM readings WHERE fingerprint = ?"
        row = self._connection.execute(query, (fingerprint,)).fetchone()
        return msgspec.json.decode(row[0], type=kind) if row else None

    def add_readings(self, readings: Mapping[str, Any]) -> None:
        for fingerprint, reading in readings.items():
            with suppress(UnicodeEncodeError):  # it names a file whose name is not text, and is made again
                row = fingerprint, msgspec.json.encode(reading)
                self._connection.execute("REPLACE INTO readings VALUES (?, ?)", row)
        query = "DELETE FROM readings WHERE rowid <= (SELECT max(rowid) FROM readings) - ?"
        self._connection.execute(query, (MOST_READINGS,))


def create_library(path: Path, aside: Path) -> None:
    """Make an empty library. It appears whole, so a file without a header is always a damaged one."""
    aside.unlink(missing_ok=True)
    with _explained(path), closing(sqlite3.connect(aside)) as connection:
        connection.execute("PRAGMA journal_mode = MEMORY")
        migrate(connection, 0)
    aside.replace(path)


@contextmanager
def open_library(path: Path, *, to_change: bool = False) -> Iterator[Library]:
    """Open a library. Only a writer, who holds the graph's lock, checks all of it and migrates the file."""
    # Even a reader asks for "rw", to roll back what a killed writer left; SQLite settles for less.
    address = f"{path.absolute().as_uri()}?mode=rw"
    with _explained(path), closing(sqlite3.connect(address, uri=True, timeout=BUSY_SECONDS)) as connection:
        version = stored_format(connection, path)
        if to_change:
            [[verdict]] = connection.execute("PRAGMA quick_check(1)")
            if verdict != "ok":
                raise sqlite3.DatabaseError("its pages are inconsistent")
            migrate(connection, version)
        elif version < current_format():
            with closing(sqlite3.connect(":memory:")) as copy:
                connection.backup(copy)
                migrate(copy, version)
                yield Library(copy)
            return
        yield Library(connection)


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.DatabaseError, msgspec.DecodeError) as error:
        if isinstance(error, sqlite3.OperationalError) and error.sqlite_errorcode != sqlite3.SQLITE_ERROR:
            raise LibraryError(
                f"Cannot use {path}: {error}. The graph is as it was. Check free space and permissions."
            ) from error
        raise LibraryError(
            f"{path} is damaged ({error}) and was left untouched. "
            "Restore it from a backup, or move it away and build again from your files."
        ) from error
