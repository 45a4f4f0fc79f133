"""Reads inputs into records, and decides what stops a build and what is only reported."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from kg.errors import InputError
from kg.filenames import CORRECTIONS_FILE, PUBLIC_FILES
from kg.records import Record
from kg.sources.columns import check_column_choices, column_key
from kg.sources.detection import FORMATS, detect_format, read_entries, refuse_by_name
from kg.sources.files import files_under, is_graph, read_file, read_stream
from kg.sources.json_shapes import to_entry
from kg.sources.rows import to_record
from kg.sources.source import BrokenRecordError, Entry, NotPapersError, Problem, Row, Source


def read_papers(
    inputs: Iterable[str | Path],
    *,
    format: str | None = None,
    columns: Mapping[str, str] | None = None,
    skip: Path | None = None,
) -> Iterator[Record | Problem]:
    """The records of files and folders ("-" is standard input), with a Problem for each thing left out.

    An input that gives no paper at all raises InputError. `skip` is the graph's folder, which is never read.
    """
    if format is not None and format not in FORMATS:
        raise InputError(f"There is no format {format!r}. Choose from: {', '.join(FORMATS)}.")
    columns = columns or {}
    check_column_choices(columns)
    for given in inputs:
        path = Path(given)
        name = "standard input" if given == "-" else str(given)
        try:
            if given == "-":
                yield from read_source(
                    Source(name, read_stream(sys.stdin.buffer), columns, bool(format)), format
                )
            elif path.is_dir():
                yield from _read_folder(path, format, columns, skip)
            elif path.name in (*PUBLIC_FILES, CORRECTIONS_FILE) and is_graph(path.parent, skip):
                raise NotPapersError("belongs to a graph. Give the files that hold your papers.")
            else:
                yield from read_source(Source(name, read_file(path), columns, bool(format)), format)
        except InputError as error:
            raise InputError(f"{name}: {error}") from None


def read_rows(rows: Iterable[Row], *, columns: Mapping[str, str] | None = None) -> Iterator[Record | Problem]:
    """The records of dicts or DataFrame rows, under the same column names as a file."""
    source = Source("rows", b"", columns or {})
    check_column_choices(source.columns)
    for number, row in enumerate(rows, 1):
        given = dict(row.items()) if hasattr(row, "items") else row
        yield _convert(source, to_entry(source, f"row {number}", given))


def read_source(source: Source, format: str | None = None) -> list[Record | Problem]:
    """All that one file holds. Raises InputError if that includes no paper."""
    if not source.data.strip():
        raise NotPapersError("the file is empty. Give a file that lists papers.")
    entries = list(read_entries(source, format or detect_format(source)))
    _require_chosen_columns(source, entries)
    results = [_convert(source, entry) for entry in entries]
    if any(isinstance(result, Record) for result in results):
        return results
    for result in results:
        if isinstance(result, Problem) and result.kind == "broken":
            raise InputError(f"{result.place}: {result.message}. No paper in the file could be read.")
    raise NotPapersError("no papers found in it. Check the file, or name its format with --format.")


def _convert(source: Source, entry: Entry | Problem) -> Record | Problem:
    if isinstance(entry, Problem):
        return entry
    try:
        return to_record(entry.row, source.columns)
    except BrokenRecordError as error:
        return source.broken(entry.place, str(error))


def _require_chosen_columns(source: Source, entries: list[Entry | Problem]) -> None:
    if not source.columns:
        return
    names = dict.fromkeys(name for entry in entries if isinstance(entry, Entry) for name in entry.row)
    for column in source.columns.values():
        if names and column_key(column) not in map(column_key, names):
            raise InputError(f"has no column {column!r}. It has: {', '.join(names)[:200]}.")


def _read_folder(
    folder: Path, format: str | None, columns: Mapping[str, str], skip: Path | None
) -> Iterator[Record | Problem]:
    if is_graph(folder, skip):
        raise InputError(
            "is a graph's own folder. Keep your papers in another one, or choose another with -g."
        )
    held_back: list[Problem] | None = []  # until a paper turns up: a folder without one is a single error
    for path in files_under(folder, skip):
        results = _read_found_file(path, format, columns)
        if held_back is None:
            yield from results
        elif len(results) == 1 and isinstance(results[0], Problem):
            held_back.append(results[0])
        else:
            yield from (*held_back, *results)
            held_back = None
    if held_back is not None:
        telling = min(held_back, key=lambda problem: problem.kind, default="It has no files.")
        raise InputError(f"no file in this folder lists papers.\n{telling}")


def _read_found_file(path: Path, format: str | None, columns: Mapping[str, str]) -> list[Record | Problem]:
    try:
        refuse_by_name(path.name)
        if path.exists() and not path.is_file() and not path.is_dir():
            raise NotPapersError("not a regular file.")
        return read_source(Source(str(path), read_file(path), columns), format)
    except NotPapersError as error:
        # The advice that follows the cause is for a file that the user named.
        return [Problem(str(path), "", str(error).split(". ")[0].rstrip("."), "passed_over")]
    except InputError as error:
        return [Problem(str(path), "", str(error).rstrip("."), "broken")]
