"""CSV and TSV, with whichever separator makes a header of known names."""

import csv
import io
import re
from collections.abc import Iterator, Mapping
from itertools import islice

from kg.sources.limits import HEAD_CHARACTERS, MAX_FILE_BYTES
from kg.sources.source import Entry, Problem, Source
from kg.sources.tables import MAX_ROWS_ABOVE_HEADER, find_header, read_table

SEPARATORS = ",\t;|"

_DECIMAL_COMMA = re.compile(r"-?\d+,(?:\d\d?|\d{4,})|-?0,\d+|-?\d{1,3}(?:[.\s]\d{3})+,\d+")

# The module's own limit of 128 KiB is less than one Scopus reference list.
csv.field_size_limit(MAX_FILE_BYTES)


def has_header(text: str, choices: Mapping[str, str]) -> bool:
    """Whether a row near the top names two parts of a record, which prose never does."""
    if re.search(r"^\|? ?:?-{3,}:? ?\|", text, re.MULTILINE):  # a Markdown table
        return False
    score, _, header = _best_separator(text, choices)
    return score >= 2 and not any(cell.rstrip().endswith(".") and len(cell.split()) > 3 for cell in header)


def read(source: Source) -> Iterator[Entry | Problem]:
    """The rows under the header."""
    _, separator, header = _best_separator(source.text[:HEAD_CHARACTERS], source.columns)
    # Web of Science never quotes, so a quote that opens one of its cells is text.
    unquoted = separator == "\t" and header[:1] in (["PT"], ["Publication Type"]) and '\n"' not in source.text
    lines = io.StringIO(source.text).readlines()
    rows = []
    start = 0
    while start < len(lines):
        cells, length = _row_at(lines, start, separator, unquoted=unquoted)
        if cells is None:
            yield source.broken(f"line {start + 1}", "a quote opens a cell and is never closed")
        else:
            rows.append(
                (f"line {start + 1}", [_decimal_point(cell) for cell in cells] if separator == ";" else cells)
            )
        start += length
    yield from read_table(source, rows)


def _row_at(lines: list[str], start: int, separator: str, *, unquoted: bool) -> tuple[list[str] | None, int]:
    """The cells of the row that starts at this line (None if it is broken), and how many lines it takes."""
    if unquoted:
        return lines[start].rstrip("\n").split(separator), 1
    following = (lines[number] for number in range(start, len(lines)))
    reader = csv.reader(following, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return next(reader), reader.line_num
    except csv.Error:
        # A stray quote must not swallow the rows after it: the line stands or falls alone.
        line = lines[start].rstrip("\n")
        if separator == "\t":
            return line.split(separator), 1
        cells = next(csv.reader([line + "\n"], delimiter=separator, skipinitialspace=True))
        return (None if cells[-1].endswith("\n") else cells), 1


def _decimal_point(cell: str) -> str:
    """Spreadsheets separate with semicolons where the comma marks decimals."""
    return re.sub(r"[.\s]", "", cell).replace(",", ".") if _DECIMAL_COMMA.fullmatch(cell) else cell


def _best_separator(text: str, choices: Mapping[str, str]) -> tuple[int, str, list[str]]:
    candidates = []
    for separator in SEPARATORS:
        # Line by line, so that a stray quote above the header cannot hide it.
        lines = islice(filter(str.strip, io.StringIO(text)), MAX_ROWS_ABOVE_HEADER)
        rows = [next(csv.reader([line], delimiter=separator, skipinitialspace=True)) for line in lines] or [
            []
        ]
        score, index = find_header(rows, choices)
        candidates.append((score, separator, rows[index]))
    return max(candidates, key=lambda candidate: (candidate[0], len(candidate[2])))
