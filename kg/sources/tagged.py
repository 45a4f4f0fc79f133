"""Formats with one tag a line (RIS, Web of Science, PubMed, EndNote), read with rispy.

rispy gets one record at a time: alone, it gives no line numbers and drops a record that has no end tag.
"""

import logging
import re
from collections.abc import Iterator, Mapping
from typing import Any

from rispy.parser import RisParser

from kg.sources.source import Source

#: Each tag's lines, continuation lines included.
Tags = dict[str, list[str]]
#: Columns where each line is a value of its own; in any other, lines are one wrapped text.
_LIST_COLUMNS = {"authors", "author full names", "keywords", "mesh terms"}


class _Parser(RisParser):
    START_TAG = "start"
    END_TAG = "end"

    def __init__(self, tag_line: re.Pattern[str], tags: list[str]) -> None:
        mapping = {tag: tag for tag in (self.START_TAG, *tags)}
        super().__init__(mapping=mapping, list_tags=tags, delimiter_tags_mapping={"": ""})
        self.tag_line = tag_line

    def parse_line(self, line: Any) -> Any:
        if line is self.START_TAG or line is self.END_TAG:
            return line, ""
        match = self.tag_line.match(line)
        return (match[1], line[match.end() :].strip()) if match else (None, line.strip())


def read_tagged(
    source: Source,
    tag_line: re.Pattern[str],
    first_tag: str,
    last_tag: str | None = None,
    *,
    unwrap: bool = False,
) -> Iterator[tuple[str, Tags, str]]:
    """Each record's place, tags and text.

    `tag_line` matches the start of a line, with the tag as its group. With `unwrap`, a line without a tag
    always continues the value before it; otherwise it may be a further author or keyword.
    """
    lines: list[str] = []
    place = ""
    for number, line in enumerate(source.text.split("\n"), 1):
        tag = match[1] if (match := tag_line.match(line)) else None
        if lines and tag and tag in (first_tag, last_tag):
            yield place, _parse(lines, tag_line), "\n".join(lines)
            lines = []
        if tag == first_tag:
            place = f"line {number}"
        if lines and unwrap and not tag:
            lines[-1] = f"{lines[-1].rstrip()} {line.strip()}"
        elif lines or tag == first_tag:
            lines.append(line)
    if lines:
        if last_tag:
            logging.getLogger("kg").warning(
                "%s, %s: the last record has no %s line, so the file may be cut short.",
                source.name,
                place,
                last_tag,
            )
        yield place, _parse(lines, tag_line), "\n".join(lines)


def _parse(lines: list[str], tag_line: re.Pattern[str]) -> Tags:
    tags = list({match[1] for match in map(tag_line.match, lines) if match})
    parser = _Parser(tag_line, tags)
    (record,) = parser.parse_lines(iter([parser.START_TAG, *lines, parser.END_TAG]))
    return {tag: values for tag in tags if (values := [value for value in record[tag] if value])}


def tags_to_row(tags: Tags, columns: Mapping[str, str], source: Source) -> dict[str, Any]:
    """A row from the first tag that gives each column. A tag that the user chose keeps its own name."""
    row: dict[str, Any] = {}
    for tag, column in {**columns, **{tag.upper(): tag for tag in source.columns.values()}}.items():
        if tag in tags:
            row.setdefault(column, tags[tag] if column in _LIST_COLUMNS else "\n".join(tags[tag]))
    return row
