"""Rows of cells, from any kind of table, to entries: finds the header and what lies under it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from kg.sources.columns import column_key, layout_of
from kg.sources.formats.web_of_science import TAGS as WEB_OF_SCIENCE_TAGS
from kg.sources.source import Entry, NotPapersError, Problem, Source

#: Rows that may stand above the header. Embase has three; a search history can take dozens.
MAX_ROWS_ABOVE_HEADER = 100
#: A longer cell is prose, whatever it says.
MAX_NAME_CHARACTERS = 120
#: Where "Title" is the only sign of papers, the titles must average this many words. Job titles have two.
MIN_TITLE_WORDS = 3


def column_names(cells: Sequence[Any]) -> list[str]:
    """The header's names, with Web of Science's tags spelled out and repeated names numbered."""
    names = [str(cell).strip() for cell in cells]
    tags = [name.upper() for name in names]
    if "TI" in tags and {"AU", "AB", "PT"} & set(tags):
        return [
            WEB_OF_SCIENCE_TAGS.get(tag, "" if len(tag) == 2 else name)
            for tag, name in zip(tags, names, strict=True)
        ]
    seen: dict[str, int] = {}
    for position, name in enumerate(names):
        seen[name] = seen.get(name, 0) + 1
        if name and seen[name] > 1:
            names[position] = f"{name} {seen[name]}"
    return names


def header_score(cells: Sequence[Any], choices: Mapping[str, str]) -> int:
    """How many parts of a record these cells name; 0 unless one is the title or the abstract."""
    names = [name for name in column_names(cells) if len(name) <= MAX_NAME_CHARACTERS]
    layout = layout_of(names, choices)
    return len(layout.parts) if layout.has_text else 0


def find_header(rows: Sequence[Sequence[Any]], choices: Mapping[str, str]) -> tuple[int, int]:
    """The score and index of the first of the rows that is most like a header."""
    scores = [header_score(cells, choices) for cells in rows[:MAX_ROWS_ABOVE_HEADER]] or [0]
    return max(scores), scores.index(max(scores))


def read_table(source: Source, rows: Sequence[tuple[str, Sequence[Any]]]) -> Iterator[Entry | Problem]:
    """The entries under the header of (place, cells). Raises NotPapersError if there is no header."""
    rows = [(place, cells) for place, cells in rows if any(str(cell).strip() for cell in cells)]
    score, start = find_header([cells for _, cells in rows], source.columns)
    if not score:
        found = ", ".join(str(cell)[:30] for cell in rows[0][1][:8]) if rows else "nothing"
        raise NotPapersError(
            f"no column is called Title or Abstract. It starts with: {' '.join(found.split())}. "
            "Name one with --column abstract=NAME."
        )
    header = rows[start][1]
    names, keys = column_names(header), [column_key(str(cell)) for cell in header]
    _require_papers(source, names, [cells for _, cells in rows[start + 1 :]])
    for place, cells in rows[start + 1 :]:
        if (
            column_key(str(cells[0])[:MAX_NAME_CHARACTERS]) == keys[0]
            and header_score(cells, source.columns) == score
        ):
            names = column_names(cells)  # exports that were joined end to end
        elif str(cells[0]).startswith(("#", "```")) and len(names) > 1 and not any(cells[1:]):
            yield source.passed_over(place, "a comment is no paper")
        elif any(str(cell).strip() for cell in cells[len(names) :]):
            yield source.broken(
                place, f"has {len(cells)} cells under a header of {len(names)}; check its quotes"
            )
        else:
            padded = [*cells, *[""] * (len(names) - len(cells))]
            yield Entry(place, {name: cell for name, cell in zip(names, padded, strict=False) if name})


def _require_papers(source: Source, names: list[str], rows: list[Sequence[Any]]) -> None:
    parts = layout_of(names, source.columns).parts
    if source.trusted or source.columns or not rows or parts.keys() & {"abstract", "authors", "doi", "venue"}:
        return
    column = names.index(parts["title"][0])
    if sum(len(str(cells[column]).split()) for cells in rows if len(cells) > column) < MIN_TITLE_WORDS * len(
        rows
    ):
        raise NotPapersError("its titles do not look like papers'. If they are, add --column title=Title.")
