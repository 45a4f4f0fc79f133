"""Writes fetched papers page by page, so that an interrupted fetch keeps what it has."""

import json
import logging
import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kg.errors import FetchError
from kg.fetch.client import Page
from kg.records import Record
from kg.sources import Problem, read_rows


@dataclass
class Tally:
    """How far a fetch has come."""

    received: int = 0
    saved: int = 0
    #: Of the saved ones.
    without_abstract: int = 0
    already_there: int = 0
    #: How many the service has, if it says.
    total: int | None = None


def save(pages: Iterable[Page], path: Path | None) -> Iterator[Tally]:
    """Adds the papers that the file lacks (None is standard output), and reports after each page."""
    known, separator = _what_is_there(path)
    tally = Tally()
    for page in pages:
        lines = []
        for record in read_rows(page.rows):
            if isinstance(record, Problem):
                logging.getLogger("kg").warning("Left out a record: %s.", record.message)
            elif record.id and record.id in known:
                tally.already_there += 1
            else:
                known.add(record.id)
                lines.append(json.dumps(_as_native(record), ensure_ascii=False) + "\n")
                tally.without_abstract += not record.abstract
        if lines:
            _append(path, separator + "".join(lines))
            separator = ""
        tally.received += len(page.rows)
        tally.saved += len(lines)
        tally.total = page.total
        yield tally


def _append(path: Path | None, text: str) -> None:
    if path:
        path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("ab") if path else nullcontext(sys.stdout.buffer) as stream:
        stream.write(text.encode("utf-8", "backslashreplace"))  # which is JSON's escape for a lone surrogate
        stream.flush()


def _what_is_there(path: Path | None) -> tuple[set[str], str]:
    """The ids in the file, and the line break that its end lacks if a write was cut short."""
    content = path.read_bytes() if path and path.exists() else b""
    ids = set()
    for line in filter(bytes.strip, content.splitlines()):
        if not line.startswith(b'{"'):
            raise FetchError(f"{path} exists and is not JSON Lines. Name another file with -o.")
        with suppress(ValueError, RecursionError):  # `kg build` reports a broken line
            ids.add(str(json.loads(line).get("id")))
    return ids, "\n" if content and not content.endswith(b"\n") else ""


def _as_native(record: Record) -> dict[str, Any]:
    own: dict[str, list[Any]] = {}
    for name, value in record.fields:
        own.setdefault(name, []).append(value)
    identifiers = [author.identifier for author in record.authors]
    parts = {name: getattr(record, name) for name in record.__struct_fields__ if name != "fields"}
    parts |= {
        "authors": [author.name for author in record.authors],
        "authorids": any(identifiers) and identifiers,
    }
    return {name: value for name, value in parts.items() if value} | {
        name: values[0] if len(values) == 1 and name != "keywords" else values for name, values in own.items()
    }
