"""Titles and paragraphs, from plain text or Markdown, gathered into papers."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from kg.sources.limits import MAX_TEXT_CHARACTERS
from kg.sources.prose import is_abstract, is_title, names_in, split_label, venue_and_year
from kg.sources.source import Entry, NotPapersError, Problem, Source

#: A file of text is taken for papers only if one abstract has this many words, or labels say so.
MIN_CONVINCING_WORDS = 12
#: Prose is about 95% letters and spaces, and formulas bring it down to 75%; code and logs lie below.
MIN_LETTER_SHARE = 0.7
#: Characters of a line under a title that says where it appeared, such as "NeurIPS 2023 (oral)".
MAX_VENUE_LINE = 40

_NOT_PAPERS = re.compile(
    r"Permission is hereby granted|THIS SOFTWARE IS PROVIDED|TERMS AND CONDITIONS|GENERAL PUBLIC LICENSE"
    r"|Licensed under the Apache|^#!/|^(?:def \w+\(|from [\w.]+ import |import \w+$|#include )"
    r"|^[ \t]*(?:\$ )?(?:pip|npm|conda) install |^#* ?(?:Installation|Usage|Getting [Ss]tarted)$",
    re.MULTILINE,
)
_NUMBERING = re.compile(r"^(?:\[\d{1,4}\]|\d{1,4}[.)]|(?:Paper|Abstract) #?\d{1,4}[:.]?|[-•])(?:\s+|$)")
_LINKED_VALUE = re.compile(r"^\[.*\]\((\S+)\)$|^<(\S+)>$")
_TITLE_LINK = re.compile(r"\[(.{1,2000})\]\((\S{1,2000})\)")


class Block(NamedTuple):
    """A list's heading or preface, a paper's title, a paragraph, or the end of a paper."""

    kind: Literal["heading", "preface", "title", "paragraph", "end"]
    line: int = 0
    text: str = ""


def without_numbering(line: str) -> str:
    return _NUMBERING.sub("", line)


def read_outline(source: Source, blocks: list[Block]) -> list[Entry | Problem]:
    """A title takes the paragraphs up to the next title or end; any other paragraph is a paper by itself."""
    results = list(_gather(source, blocks))
    abstracts = [result.row.get("abstract", "") for result in results if isinstance(result, Entry)]
    labelled = re.search(r"^[ *#-]{0,6}(?:title|abstract)[ *]*:", source.text, re.IGNORECASE | re.MULTILINE)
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

    @property
    def is_untitled_abstract(self) -> bool:
        return "title" not in self.row and bool(self.row.get("abstract"))

    def is_ended_by(self, line: str) -> bool:
        """A second title or id starts the next paper, as does a second abstract where there are no titles."""
        column, _ = split_label(line) or ("", "")
        if column == "abstract":
            return self.is_untitled_abstract
        return column in ("title", "id") and column in self.row

    def add_line(self, line: str) -> None:
        has_abstract = "abstract" in self.row
        if label := split_label(line):
            self.open_column, value = label
            self._add(self.open_column, _LINKED_VALUE.sub(r"\1\2", value))
        elif self.open_column and (has_abstract or not self.row[self.open_column] or is_title(line)):
            self._add(self.open_column, line)
        elif not has_abstract and re.fullmatch(r"<?https?://\S+", line):
            self._add("url", line.strip("<>"))
        elif "title" in self.row and not has_abstract and "authors" not in self.row and names_in(line):
            self._add("authors", "; ".join(names_in(line)))
        elif (
            self.row and not has_abstract and len(line) <= MAX_VENUE_LINE and (given := venue_and_year(line))
        ):
            self.row = given | self.row
        else:
            self.open_column = "abstract"
            self._add("abstract", line)

    def end_paragraph(self) -> None:
        """A label that stood alone, such as "Abstract", stays open for the next paragraph."""
        if self.row.get(self.open_column):
            self.open_column = ""

    def _add(self, column: str, value: str) -> None:
        if len(self.row.get(column, "")) <= MAX_TEXT_CHARACTERS:  # past it, the record is refused anyway
            self.row[column] = f"{self.row.get(column, '')}\n{value}".strip()


def _gather(source: Source, blocks: list[Block]) -> Iterator[Entry | Problem]:
    context: dict[str, str] = {}
    draft: _Draft | None = None
    for block in [*blocks, Block("end")]:
        if draft and (block.kind != "paragraph" or draft.is_untitled_abstract):
            yield _finish(source, draft, context)
            draft = None
        if block.kind == "heading":
            context = venue_and_year(block.text) or context
        elif block.kind == "preface":
            yield source.passed_over(f"line {block.line}", "introduces the list, and is no abstract")
        elif block.kind == "title":
            draft = _Draft(block.line, without_numbering(block.text))
        elif block.kind == "paragraph" and block.text:
            draft = draft or _Draft(block.line)
            for number, line in enumerate(block.text.split("\n"), block.line):
                if draft.is_ended_by(line):
                    yield _finish(source, draft, context)
                    draft = _Draft(number)
                draft.add_line(line)
            draft.end_paragraph()


def _finish(source: Source, draft: _Draft, context: dict[str, str]) -> Entry | Problem:
    place, abstract = f"line {draft.line}", draft.row.get("abstract", "")
    if not draft.row.get("title") and not is_abstract(abstract) and not (source.trusted and abstract):
        return source.passed_over(place, "too short for an abstract, and has no title")
    return Entry(place, context | draft.row)
