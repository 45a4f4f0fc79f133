"""Which of a Markdown document's headings and bold lines are the titles of papers."""

import re
from itertools import pairwise
from typing import Literal, NamedTuple

from kg.sources.formats.plain_text import blocks_of
from kg.sources.outline import Block, without_numbering
from kg.sources.prose import names_a_list, names_in, split_label

#: Under a heading with subheadings, a shorter paragraph introduces a list and a longer one is an abstract.
#: Abstracts average 180 words.
MAX_PREFACE_WORDS = 60
#: Fewer words in bold are a run-in heading such as "Background".
MIN_BOLD_TITLE_WORDS = 3

_SECTION = re.compile(
    r"[\d. ]*(?:abstract|summary|introduction|background|related work|methods?|approach|experiments?|results"
    r"|discussion|conclusions?|references|acknowledge?ments?|appendix|(?:my )?notes|authors?|keywords|links?"
    r"|citation|bibtex):?",
    re.IGNORECASE,
)
_LEADING_TITLE = re.compile(
    r"\*\*([^*]+?)[.:]?\*\*(?: *\n| *[-–—:.] +|(?<=[.:]\*\*) |$)|(\[[^\]]+\]\(\S+\))(?:\n|: | [-–—] |$)"
)
#: A paper's title, a list's heading, the label of a value such as Abstract, or another section of a paper.
_Kind = Literal["title", "heading", "label", "section"]


class Piece(NamedTuple):
    """A heading (level 1 to 6), a paragraph (0) or a rule (-1)."""

    line: int
    text: str
    level: int

    @property
    def lines(self) -> list[str]:
        return [line for line in (line.strip(" \t\\") for line in self.text.split("\n")) if line] or ["-"]


def to_blocks(pieces: list[Piece], front_matter: list[Block]) -> list[Block]:
    """The document's outline. Front matter describes the paper that the document opens with."""
    blocks = list(front_matter)
    kinds = _heading_kinds(pieces)
    under: _Kind | None = None
    for piece in pieces:
        if piece.level < 0:
            blocks.append(Block("end"))
            under = None
        elif piece.level > 0:
            under = kinds[piece]
            if under == "label":
                blocks.append(Block("paragraph", piece.line, f"{piece.text.rstrip(':')}:"))
            elif under == "title" and front_matter and blocks == front_matter:
                if not re.search("^title:", blocks[0].text, re.IGNORECASE | re.MULTILINE):
                    blocks.insert(0, Block("title", piece.line, piece.text))
                elif piece.text not in blocks[0].text:  # the front matter names the list
                    blocks = [Block("title", piece.line, piece.text)]
            elif under != "section":
                blocks.append(Block(under, piece.line, piece.text.strip("*").removeprefix("Title: ")))
        elif under in ("title", "label"):
            blocks.append(Block("paragraph", piece.line, "\n".join(piece.lines)))
        elif under != "section":
            blocks += _free_paragraph(piece, awaits_text=bool(blocks) and blocks[-1].kind == "title")
    return _with_prefaces(blocks)


def _leading_title(piece: Piece) -> tuple[str, str] | None:
    """The title in bold or as a link that opens a paragraph, and the rest."""
    text = "\n".join(piece.lines)
    match = _LEADING_TITLE.match(text)
    title = match and (match[1] or match[2])
    if not match or not title or split_label(piece.lines[0]) or ("," in title and names_in(title)):
        return None
    return (title, text[match.end() :]) if len(title.split()) >= MIN_BOLD_TITLE_WORDS else None


def _free_paragraph(piece: Piece, *, awaits_text: bool) -> list[Block]:
    if found := _leading_title(piece):
        return [Block("title", piece.line, found[0]), Block("paragraph", piece.line, found[1])]
    return blocks_of(piece.line, piece.lines, awaits_text=awaits_text)


def _heading_kinds(pieces: list[Piece]) -> dict[Piece, _Kind]:
    bodies: dict[Piece, list[Piece]] = {}
    body: list[Piece] = []
    for piece in pieces:
        if piece.level > 0:
            body = bodies[piece] = []
        elif piece.level == 0:
            body.append(piece)
    kinds: dict[Piece, _Kind] = {}
    paper_level = 0  # of the last title: deeper headings are its sections
    has_abstract = False
    for heading, following in pairwise([*bodies, Piece(0, "", 0)]):
        label = split_label(heading.text.rstrip(":") + ":")
        if label and not label[1]:
            kinds[heading] = "section" if has_abstract and label[0] == "abstract" and paper_level else "label"
            has_abstract = has_abstract or label[0] == "abstract"
        elif 0 < paper_level < heading.level or (kinds and _SECTION.fullmatch(heading.text)):
            kinds[heading] = "section"
        elif _heads_a_list(heading, bodies[heading], following):
            kinds[heading], paper_level = "heading", 0
        else:
            kinds[heading], paper_level, has_abstract = "title", heading.level, False
    return kinds


def _heads_a_list(heading: Piece, body: list[Piece], following: Piece) -> bool:
    if names_a_list(heading.text) or not without_numbering(heading.text):
        return True
    if sum(bool(_leading_title(piece)) for piece in body) > (len(heading.text.split()) > 3):
        return True
    if following.level <= heading.level or _SECTION.fullmatch(following.text):
        return False
    words = sum(len(piece.text.split()) for piece in body)
    return words < MAX_PREFACE_WORDS or len(heading.text.split()) < len(following.text.split())


def _with_prefaces(blocks: list[Block]) -> list[Block]:
    """Where the papers have titles, a short paragraph under a list's heading only introduces them."""
    if not any(block.kind == "title" for block in blocks):
        return blocks
    return [
        block._replace(kind="preface")
        if (before.kind, block.kind) == ("heading", "paragraph")
        and len(block.text.split()) < MAX_PREFACE_WORDS
        and not split_label(block.text)
        else block
        for before, block in pairwise([Block("end"), *blocks])
    ]
