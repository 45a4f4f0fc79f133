"""The library's format versions. `formats/<n>.sql` turns format n - 1 into format n."""

import sqlite3
from pathlib import Path

from kg.errors import LibraryError

FORMATS = Path(__file__).with_name("formats")
#: "PaKG", in the header of the SQLite file, tells a library from any other database.
APPLICATION_ID = 0x50614B47


def current_format() -> int:
    return max(int(path.stem) for path in FORMATS.glob("*.sql"))


def stored_format(connection: sqlite3.Connection, path: Path) -> int:
    """The library's format, if this release can read it."""
    [[application]] = connection.execute("PRAGMA application_id")
    [[version]] = connection.execute("PRAGMA user_version")
    if application != APPLICATION_ID:
        raise sqlite3.DatabaseError("it is not a paperkg library")
    if version > current_format():
        raise LibraryError(
            f"{path} comes from a newer release (format {version}; this one reads up to {current_format()}). "
            "It was left untouched. Upgrade with `pip install -U paperkg`."
        )
    return version


def migrate(connection: sqlite3.Connection, version: int) -> None:
    """Bring a library of this format, or an empty database at 0, up to date: all steps or none."""
    target = current_format()
    if version < target:
        steps = "\n".join((FORMATS / f"{n}.sql").read_text("utf-8") for n in range(version + 1, target + 1))
        header = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {target};"
        with connection:
            connection.executescript(f"BEGIN IMMEDIATE;\n{steps}\n{header}")
