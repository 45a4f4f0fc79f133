"""Plain text: abstracts between blank lines, with titles, with labels, or with neither."""

import re
from collections.abc import Iterator
from itertools import dropwhile

from kg.sources.outline import Block, read_outline, without_numbering
from kg.sources.prose import is_abstract, is_title, is_title_case, names_a_list, names_in, split_label
from kg.sources.source import Entry, Problem, Source

#: An abstract has 180 words on average and a paragraph of one about 70. Where several paragraphs under
#: one line average more than this, the line heads a list of abstracts.
MIN_WHOLE_ABSTRACT_WORDS = 90
#: In a file with no blank lines, lines of this many words are an abstract each.
MIN_WORDS_FOR_A_LINE = 25
#: Text is wrapped at no more than this many characters.
MAX_WRAP_WIDTH = 130

_RULE = re.compile(r"[-=_*~#]{3,}")
_UNFINISHED = re.compile(r"\b(?:a|an|the|of|for|in|on|to|and|or|with|by|from|that|as|is|are|we|propose|via)$")


def read(source: Source) -> Iterator[Entry | Problem]:
    """The papers of the text. A heading such as "ICLR 2024 Papers" gives their venue and year."""
    paragraphs = list(_paragraphs(source.text))
    if sum(bool(lines) for _, lines in paragraphs) == 1:
        paragraphs = _split_unspaced(*next(paragraph for paragraph in paragraphs if paragraph[1]))
    blocks: list[Block] = []
    for number, lines in paragraphs:
        awaits_text = bool(blocks) and blocks[-1].kind == "title"
        blocks += blocks_of(number, lines, awaits_text=awaits_text) if lines else [Block("end")]
    yield from read_outline(source, _with_heading(blocks))


def _paragraphs(text: str) -> Iterator[tuple[int, list[str]]]:
    """Each run of lines with its first line's number. A rule between papers gives an empty one."""
    lines: list[str] = []
    for number, line in enumerate([*map(str.strip, text.split("\n")), ""], 1):
        is_rule = bool(_RULE.fullmatch(line))
        if line and not is_rule:
            lines.append(line)
            continue
        underlines_title = len(lines) == 1 and is_title(lines[0])
        if lines:
            yield number - len(lines), lines
        if is_rule and not underlines_title:
            yield number, []
        lines = []


def _split_unspaced(number: int, lines: list[str]) -> list[tuple[int, list[str]]]:
    whole = [len(line.split()) >= MIN_WORDS_FOR_A_LINE and line.endswith((".", ")")) for line in lines]
    titles = sum(map(is_title, lines))
    if sum(whole) < 2 or sum(whole) + titles < 0.9 * len(lines) or any(map(split_label, lines)):
        return [(number, lines)]
    return [(number + offset, [line]) for offset, line in enumerate(lines)]


def blocks_of(number: int, lines: list[str], *, awaits_text: bool) -> list[Block]:
    """What one run of lines is. `awaits_text` says that a title stands just before it."""
    lines = [line for line in (without_numbering(lines[0]), *lines[1:]) if line]
    if not lines:
        return [Block("end")]
    first, text = lines[0], "\n".join(lines)
    if split_label(first) or (awaits_text and _is_byline(first)):
        return [Block("paragraph", number, text)]
    if names_a_list(first) and is_title(first):
        rest = list(dropwhile(names_a_list, lines[1:]))
        following = blocks_of(number + len(lines) - len(rest), rest, awaits_text=False) if rest else []
        return [Block("heading", number, first), *following]
    if _is_only_a_title(lines):
        return [Block("title", number, " ".join(lines))]
    if len(lines) > 1 and _opens_with_title(lines):
        body = "\n".join(lines[1:])
        blocks = [Block("title", number, first), Block("paragraph", number + 1, body)]
        return [*blocks, Block("end")] if is_abstract(body) and not names_in(lines[-1]) else blocks
    return [Block("paragraph", number, text)]


def _is_byline(line: str) -> bool:
    """A link or a list of names. A single name could as well be the next title."""
    return line.startswith(("http://", "https://")) or bool(
        names_in(line) and re.search(r",| and |\. ", line)
    )


def _is_only_a_title(lines: list[str]) -> bool:
    """One line, or one that was wrapped."""
    if len(lines) == 2 and (_is_byline(lines[1]) or split_label(lines[1]) or is_abstract(lines[1])):
        return False
    return len(lines) <= 2 and is_title(" ".join(lines))


def _opens_with_title(lines: list[str]) -> bool:
    """Tells a title from the first line of a wrapped paragraph."""
    first, second = lines[:2]
    if not is_title(first) or _UNFINISHED.search(first):
        return False
    if split_label(second) or is_title_case(first):
        return True
    if second[0].islower():
        return False
    width = max(map(len, lines[1:]))
    return width > MAX_WRAP_WIDTH or len(first) + 1 + len(second.split()[0]) < width


def _with_heading(blocks: list[Block]) -> list[Block]:
    """A first line names the list, and is no title, if titles or several whole abstracts follow it."""
    if len(blocks) < 3 or blocks[0].kind != "title":
        return blocks
    titled = [block.kind == "title" or block.text.lower().startswith("title:") for block in blocks[1:]]
    lengths = [len(block.text.split()) for block in blocks[1:] if block.kind == "paragraph"]
    several_abstracts = len(lengths) > 1 and sum(lengths) > MIN_WHOLE_ABSTRACT_WORDS * len(lengths)
    has_label = any(split_label(block.text.split("\n")[0]) for block in blocks[1:])
    is_short = len(blocks[0].text.split()) <= 4
    if (titled[0] and is_short) or (not any(titled) and not has_label and several_abstracts):
        return [blocks[0]._replace(kind="heading"), *blocks[1:]]
    return blocks
