"""Titles and paragraphs, from plain text or Markdown, gathered into papers."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from kg.sources.prose import is_abstract, is_title, names_in, split_label, venue_and_year
from kg.sources.source import Entry, NotPapersError, Problem, Source

#: A file of text is taken for papers only if one abstract has this many words, or labels say so.
MIN_CONVINCING_WORDS = 12
#: Prose is about 95% letters and spaces, and formulas bring it down to 75%; code and logs lie below.
MIN_LETTER_SHARE = 0.7

_NOT_PAPERS = re.compile(
    r"Permission is hereby granted|THIS SOFTWARE IS PROVIDED|TERMS AND CONDITIONS|GENERAL PUBLIC LICENSE"
    r"|Licensed under the Apache|^#!/|^(?:def \w+\(|from [\w.]+ import |import \w+$|#include )"
    r"|^[ \t]*(?:\$ )?(?:pip|npm|conda) install |^#* ?(?:Installation|Usage|Getting [Ss]tarted)$",
    re.MULTILINE,
)
_NUMBERING = re.compile(r"^(?:\[\d{1,4}\]|\d{1,4}[.)]|(?:Paper|Abstract) #?\d{1,4}[:.]?|[-•])(?:\s+|$)")
_TITLE_LINK = re.compile(r"\[(.+)\]\((\S+)\)")


class Block(NamedTuple):
    """A list's heading, a paper's title, a paragraph, or the end of a paper."""

    kind: Literal["heading", "title", "paragraph", "end"]
    line: int = 0
    text: str = ""


def without_numbering(line: str) -> str:
    return _NUMBERING.sub("", line)


def read_outline(source: Source, blocks: list[Block]) -> list[Entry | Problem]:
    """A title takes the paragraphs up to the next title or end; any other paragraph is a paper by itself."""
    results = list(_gather(source, blocks))
    abstracts = [result.row.get("abstract", "") for result in results if isinstance(result, Entry)]
    labelled = re.search(r"^\W*(?:title|abstract)\W*:", source.text, re.IGNORECASE | re.MULTILINE)
    convincing = any(len(text.split()) >= MIN_CONVINCING_WORDS and _is_prose(text) for text in abstracts)
    if not source.trusted and (_NOT_PAPERS.search(source.text) or not (convincing or labelled)):
        raise NotPapersError("this text does not read like abstracts. If it is, add --format text.")
    return results


def _is_prose(text: str) -> bool:
    return len(re.findall(r"[^\W\d_]| ", text)) >= MIN_LETTER_SHARE * len(text)


class _Draft:
    """The paper that is being gathered."""

    def __init__(self, line: int, title: str = "") -> None:
        self.line = line
        self.row: dict[str, str] = {}
        #: The column that a line without a label continues.
        self.open_column = ""
        if title:
            link = _TITLE_LINK.fullmatch(title)
            self.row = {"title": link[1], "url": link[2]} if link else {"title": title}

    def add(self, column: str, value: str) -> None:
        self.row[column] = f"{self.row.get(column, '')}\n{value}".strip()

    def add_line(self, line: str) -> None:
        if label := split_label(line):
            self.open_column, value = label
            self.add(self.open_column, re.sub(r"^\[.*\]\((\S+)\)$|^<(\S+)>$", r"\1\2", value))
        elif self.open_column and not (self.row[self.open_column] and self._starts_abstract(line)):
            self.add(self.open_column, line)
        elif "abstract" not in self.row and re.fullmatch(r"https?://\S+", line):
            self.add("url", line)
        elif self.row.keys() & {"title", "abstract", "authors"} == {"title"} and names_in(line):
            self.add("authors", "; ".join(names_in(line)))
        elif (
            self.row
            and "abstract" not in self.row
            and len(line.split()) <= 6
            and venue_and_year(line)
            and is_title(line)
        ):
            self.row = venue_and_year(line) | self.row
        else:
            self.open_column = "abstract"
            self.add("abstract", line)

    def _starts_abstract(self, line: str) -> bool:
        return self.open_column != "abstract" and "abstract" not in self.row and not is_title(line)


def _gather(source: Source, blocks: list[Block]) -> Iterator[Entry | Problem]:
    context: dict[str, str] = {}
    draft: _Draft | None = None
    for block in [*blocks, Block("end")]:
        if draft and block.kind != "paragraph":
            yield _finish(source, draft, context)
            draft = None
        if block.kind == "heading":
            context = venue_and_year(block.text) or context
        elif block.kind == "title":
            draft = _Draft(block.line, without_numbering(block.text))
        elif block.kind == "paragraph":
            lines = block.text.split("\n")
            for offset, line in enumerate(lines):
                label = split_label(line)
                repeats = (
                    label and draft and label[0] in ("title", "abstract", "id") and label[0] in draft.row
                )
                if draft and repeats and label and (label[0] != "abstract" or "title" not in draft.row):
                    yield _finish(source, draft, context)
                    draft = None
                draft = draft or _Draft(block.line + offset)
                draft.add_line(line)
            if draft and draft.row.get(draft.open_column):
                draft.open_column = ""
            if draft and "title" not in draft.row and draft.row.get("abstract"):
                yield _finish(source, draft, context)
                draft = None


def _finish(source: Source, draft: _Draft, context: dict[str, str]) -> Entry | Problem:
    place, abstract = f"line {draft.line}", draft.row.get("abstract", "")
    if not draft.row.get("title") and not is_abstract(abstract) and not (source.trusted and abstract):
        return source.passed_over(place, "too short for an abstract, and has no title")
    return Entry(place, context | draft.row)
