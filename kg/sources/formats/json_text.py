"""JSON and JSON Lines, read value by value so that one broken record costs only itself."""

import json
import re
from collections.abc import Iterator
from typing import Any

from kg.sources.json_shapes import is_paper, papers_within, to_entry
from kg.sources.limits import MAX_NESTING
from kg.sources.source import Entry, NotPapersError, Problem, Source

_DECODER = json.JSONDecoder(strict=False)
#: A list's own punctuation, comment lines, and the fence around JSON that was pasted from a chat.
_BETWEEN_VALUES = re.compile(r"(?:[\s,\[\]]+|(?://|#|```).*)*+")
_INDENT = re.compile(r"[ \t]*")
#: After this many broken records in a row, the rest of the file is taken to be something else.
MAX_BROKEN_RUN = 1000


def read(source: Source) -> Iterator[Entry | Problem]:
    """The papers of a list, of one object a line, or of an API's response."""
    values = list(_values(source))
    results: list[Entry | Problem] = []
    has_papers = False
    for value in values:
        if isinstance(value, Problem):
            results.append(value)
            continue
        place, content = value
        inner = papers_within(content, source.columns)
        has_papers = has_papers or bool(inner) or is_paper(content, source, alone=len(values) == 1)
        results += [to_entry(source, f"record {n} from {place}", item) for n, item in enumerate(inner, 1)]
        if not inner:
            results.append(to_entry(source, place, content))
    if has_papers:
        yield from results
    elif values and isinstance(values[0], Problem):
        yield values[0]
    else:
        raise NotPapersError(
            "this JSON has no papers with a title or an abstract. Name the key with --column abstract=NAME."
        )


def _values(source: Source) -> Iterator[tuple[str, Any] | Problem]:
    text = source.text
    position = counted = broken_run = 0
    line = on_this_line = 1
    while (position := _skip(_BETWEEN_VALUES, text, position)) < len(text):
        new_lines = text.count("\n", counted, position)
        on_this_line = 1 if new_lines or not counted else on_this_line + 1
        line, counted = line + new_lines, position or 1
        place = f"line {line}" if on_this_line == 1 else f"line {line}, record {on_this_line}"
        try:
            value, position = _decode(text, position)
        except (ValueError, RecursionError) as error:
            broken_run += 1
            following = _next_record(text, position) if broken_run < MAX_BROKEN_RUN else len(text)
            lost = (
                "; nothing after it could be read" if text.count('"title"', position, following) > 1 else ""
            )
            yield source.broken(place, _cause(error) + lost)
            position = following
        else:
            broken_run = 0
            yield place, value


def _decode(text: str, position: int) -> tuple[Any, int]:
    """The value at a position, and where it ends."""
    end = text.find("\n", position) if text[position - 1 : position] == "\n" else -1
    if end < 0 or not text.startswith('{"', end + 1) or text[position:end].rstrip().endswith(("[", ",", ":")):
        return _DECODER.raw_decode(text, position)
    # One line of JSON Lines. An error counts the lines before it, so it must not see the whole file.
    value, length = _DECODER.raw_decode(text[position:end])
    return value, position + length


def _skip(pattern: re.Pattern[str], text: str, position: int) -> int:
    match = pattern.match(text, position)
    return match.end() if match else position


def _next_record(text: str, position: int) -> int:
    """Where the next object opens that is indented no deeper than the one at `position`."""
    line_start = text.rfind("\n", 0, position) + 1
    indent = _skip(_INDENT, text, line_start) - line_start + text.startswith("[", line_start)
    match = re.compile(rf"\n[ \t]{{0,{indent}}}(?:\}}, ?|, ?)?(?=\{{)").search(text, position)
    return match.end() if match else len(text)


def _cause(error: Exception) -> str:
    if isinstance(error, RecursionError):
        return f"nested deeper than the limit of {MAX_NESTING} levels"
    detail = (
        error.msg.removesuffix(" at").removesuffix(" starting")
        if isinstance(error, json.JSONDecodeError)
        else ""
    )
    return f"not valid JSON ({detail.lower() or 'a number is too long'})"
