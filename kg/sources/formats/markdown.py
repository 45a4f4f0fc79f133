"""Markdown, parsed with markdown-it: papers under headings, in bold, in lists or in a table."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from kg.sources.markdown_outline import Piece, to_blocks
from kg.sources.outline import Block, read_outline
from kg.sources.prose import split_label
from kg.sources.source import Entry, NotPapersError, Problem, Source
from kg.sources.tables import read_table

_FRONT_MATTER = re.compile(r"---\n(\w+:.*?)\n---\n", re.DOTALL)


def read(source: Source) -> Iterator[Entry | Problem]:
    """The papers of the document. Sections of a paper other than its abstract are left out."""
    text, blocks = source.text, []
    if front := _FRONT_MATTER.match(text):
        blocks = _front_matter(front[1])
        text = "\n" * front[0].count("\n") + text[front.end() :]
    tree = SyntaxTreeNode(MarkdownIt("commonmark").enable("table").disable(["inline", "code"]).parse(text))
    tabled = [entry for node in tree.children if node.type == "table" for entry in _table(source, node)]
    yield from tabled or read_outline(source, to_blocks(list(_pieces(tree)), blocks))


def _front_matter(text: str) -> list[Block]:
    text = "\n".join(filter(str.strip, text.split("\n")))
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


def _pieces(tree: SyntaxTreeNode) -> Iterator[Piece]:
    for node in tree.walk():
        if node.type == "hr":
            yield Piece(_line(node), "", -1)
        elif node.type in ("heading", "paragraph") and (text := node.children[0].content.strip()):
            # A rule right under a paragraph makes it a heading, which nobody means for an abstract.
            if node.markup == "-" and text.endswith("."):
                yield from (Piece(_line(node), text, 0), Piece(_line(node), "", -1))
            elif not text.startswith(("![", "[![")):
                yield Piece(_line(node), text, int(node.tag[1]) if node.type == "heading" else 0)
