"""Markdown, parsed with markdown-it: papers under headings, in bold, in lists or in a table."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from kg.sources.formats.plain_text import blocks_of
from kg.sources.outline import Block, read_outline, without_numbering
from kg.sources.prose import names_a_list, names_in, split_label
from kg.sources.source import Entry, NotPapersError, Problem, Source
from kg.sources.tables import read_table

#: Nine in ten abstracts are longer than 110 words.
MAX_PREFACE_WORDS = 60

_FRONT_MATTER = re.compile(r"---\n(\w+:.*?)\n---\n", re.DOTALL)
_SECTION = re.compile(
    r"[\d. ]*(?:abstract|summary|introduction|background|related work|methods?|approach|experiments?|results"
    r"|discussion|conclusions?|references|acknowledge?ments?|appendix|(?:my )?notes|authors?|keywords|links?"
    r"|citation|bibtex):?",
    re.IGNORECASE,
)
_LEADING_TITLE = re.compile(
    r"\*\*([^*]+?)[.:]?\*\*(?: *\n| *[-–—:.] +|(?<=[.:]\*\*) |$)|(\[[^\]]+\]\(\S+\))(?:\n|: | [-–—] |$)"
)


class _Piece(NamedTuple):
    line: int
    text: str
    #: 1 to 6 for a heading, 0 for a paragraph, -1 for a rule.
    level: int


def read(source: Source) -> Iterator[Entry | Problem]:
    """The papers of the document. Sections of a paper other than its abstract are left out."""
    text, blocks = source.text, []
    if front := _FRONT_MATTER.match(text):
        blocks = _front_matter(front[1])
        text = "\n" * front[0].count("\n") + text[front.end() :]
    tree = SyntaxTreeNode(MarkdownIt("commonmark").enable("table").disable(["inline", "code"]).parse(text))
    tabled = [entry for node in tree.children if node.type == "table" for entry in _table(source, node)]
    yield from tabled or read_outline(source, _outline(list(_pieces(tree)), blocks))


def _front_matter(text: str) -> list[Block]:
    text = re.sub(r":\s*\n\s*- ", ": ", text)
    text = re.sub(r"\n\s*- ", "; ", re.sub(r": *[>|]-?\n", ": ", text))
    text = re.sub(r"\n +", " ", text)
    lines = [re.sub(r"""(:|;) *(["'])(.*?)\2(?=;|$)""", r"\1 \3", line) for line in text.split("\n")]
    labelled = [re.sub(r": \[([^\"']*)\]$", r": \1", line) for line in lines if split_label(line)]
    return [Block("paragraph", 2, "\n".join(labelled))] if labelled else []


def _table(source: Source, table: SyntaxTreeNode) -> list[Entry | Problem]:
    rows = [
        (
            f"line {_line(row)}",
            [re.sub(r"^\[(.+)\]\(\S+\)$", r"\1", cell.children[0].content) for cell in row.children],
        )
        for part in table.children
        for row in part.children
    ]
    try:
        return list(read_table(source, rows))
    except NotPapersError:  # a table of results, say
        return []


def _line(node: SyntaxTreeNode) -> int:
    return node.map[0] + 1 if node.map else 0


def _pieces(tree: SyntaxTreeNode) -> Iterator[_Piece]:
    for node in tree.walk():
        if node.type == "hr":
            yield _Piece(_line(node), "", -1)
        elif node.type in ("heading", "paragraph") and (text := node.children[0].content.strip()):
            # A rule right under a paragraph makes it a heading, which nobody means for an abstract.
            if node.markup == "-" and text.endswith("."):
                yield from (_Piece(_line(node), text, 0), _Piece(_line(node), "", -1))
            elif not text.startswith(("![", "[![")):
                yield _Piece(_line(node), text, int(node.tag[1]) if node.type == "heading" else 0)


def _outline(pieces: list[_Piece], blocks: list[Block]) -> list[Block]:
    kinds = _heading_kinds(pieces)
    under = ""  # the kind of the heading above
    for piece in pieces:
        if piece.level > 0:
            under = kinds[piece.line]
            has_front_matter = len(blocks) == 1 and blocks[0].kind == "paragraph"
            if under == "title" and has_front_matter and piece.text in blocks[0].text:
                continue
            if under == "title" and has_front_matter and "title:" not in blocks[0].text.lower():
                blocks.insert(0, Block("title", piece.line, piece.text))
            elif under in ("title", "heading"):
                title = re.sub(r"^Title: *", "", piece.text.strip("*"))
                blocks.append(Block("title" if under == "title" else "heading", piece.line, title))
            elif under == "label":
                blocks.append(Block("paragraph", piece.line, f"{piece.text.rstrip(':')}:"))
        elif piece.level < 0:
            blocks.append(Block("end"))
            under = ""
        elif under in ("title", "label"):
            blocks.append(Block("paragraph", piece.line, "\n".join(_lines(piece))))
        elif under != "section":
            blocks += _free_paragraph(piece, awaits_text=bool(blocks) and blocks[-1].kind == "title")
    return _without_prefaces(blocks)


def _lines(piece: _Piece) -> list[str]:
    return [line for line in (line.strip(" \t\\") for line in piece.text.split("\n")) if line] or [piece.text]


def _free_paragraph(piece: _Piece, *, awaits_text: bool) -> list[Block]:
    text = "\n".join(_lines(piece))
    title = None if split_label(_lines(piece)[0]) else _LEADING_TITLE.match(text)
    if title is None:
        return blocks_of(piece.line, _lines(piece), awaits_text=awaits_text)
    rest = [Block("paragraph", piece.line, text[title.end() :])] if text[title.end() :] else []
    return [Block("title", piece.line, title[1] or title[2]), *rest]


def _heading_kinds(pieces: list[_Piece]) -> dict[int, str]:
    """By line: a "title", a list's "heading", the "label" of a value, or another "section" of a paper."""
    headings = [piece for piece in pieces if piece.level > 0]
    kinds: dict[int, str] = {}
    paper_level = 0  # of the title whose Abstract section has been seen
    for position, heading in enumerate(headings):
        following = headings[position + 1] if position + 1 < len(headings) else None
        paper_level = paper_level if heading.level > paper_level else 0
        if label := split_label(heading.text.rstrip(":") + ":"):
            is_label = not label[1] and not (paper_level and label[0] == "abstract")
        if label and is_label:
            kinds[heading.line] = "label"
            if label[0] == "abstract" and position and headings[position - 1].level < heading.level:
                paper_level = headings[position - 1].level
        elif paper_level or (position and _SECTION.fullmatch(heading.text)):
            kinds[heading.line] = "section"
        elif names_a_list(heading.text) or not without_numbering(heading.text):
            kinds[heading.line] = "heading"
        elif following and following.level > heading.level and not _SECTION.fullmatch(following.text):
            kinds[heading.line] = "heading"
        else:
            kinds[heading.line] = "title"
    # A heading over titles in bold is a topic.
    for piece, following in pairwise(pieces):
        opens_with_title = not following.level and _LEADING_TITLE.match(following.text)
        if kinds.get(piece.line) == "title" and opens_with_title and _is_paper_title(following.text):
            kinds[piece.line] = "heading"
    return kinds


def _is_paper_title(text: str) -> bool:
    match = _LEADING_TITLE.match(text)
    first = text.split("\n")[0]
    return (
        bool(match)
        and not split_label(first)
        and not ("," in first and names_in(first))
        and len(match[0].split()) > 2
    )


def _without_prefaces(blocks: list[Block]) -> list[Block]:
    """Where the papers have titles, a short paragraph under a list's heading only introduces them."""
    if not any(block.kind == "title" for block in blocks):
        return blocks
    return [
        block
        for before, block in pairwise([Block("end"), *blocks])
        if not (
            before.kind == "heading"
            and block.kind == "paragraph"
            and len(block.text.split()) < MAX_PREFACE_WORDS
            and not split_label(block.text)
        )
    ]
