"""Finds the title and the abstract among the lines of a page, in one column or two."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

#: Points by which two lines' sizes may differ and still be the same type.
SIZE_TOLERANCE = 0.6
#: Lines of one paragraph are at most this many times their size apart; double spacing is 2.4.
MAX_LINE_PITCH = 2.6
#: An unlabelled paragraph must be this long to be taken for the abstract; affiliations are shorter.
MIN_UNLABELLED_WORDS = 40
#: Reading stops here if no heading has ended the abstract. Structured abstracts reach 500 words.
MAX_ABSTRACT_WORDS = 700

_LABEL = re.compile(
    r"(?:A ?B ?S ?T ?R ?A ?C ?T|A ?b ?s ?t ?r ?a ?c ?t|Summary|SUMMARY)"
    r"(?:\s*[:.—–-]+\s*|$| (?=[A-Z][\w-]*,? [a-z]|(?:A|An|The|In) ))"
)
_AFTER_ABSTRACT = re.compile(
    r"(?:[1I]\.? *)?(?i:i ?ntroduction)$|[1I]\.? +[A-Z][\w ]{2,40}$|©|Permission to make"
    r"|(?:Key ?[Ww]ords|KEY ?WORDS|Index Terms|INDEX TERMS|CCS C|ACM Reference|Categories and Subject|JEL )"
)
_SIGN_OF_A_PAPER = re.compile(r"(?i)\b(?:i ?ntroduction|doi|arxiv|universit\w+|keywords|et al)\b")


class Line(NamedTuple):
    """One line of text. `top` is measured from the foot of the page, in points."""

    text: str
    left: float
    right: float
    top: float
    #: The size of most of its characters, and of the largest, which differs in small capitals.
    size: float
    largest: float
    #: The text without its footnote marks, which may be letters.
    without_marks: str = ""


def find_title(lines: list[Line], above: float) -> list[Line]:
    """The run of lines in the largest type above the abstract."""
    candidates = [
        line for line in _downwards(lines) if line.top > above and re.search(r"[^\W\d]{3}", line.text)
    ]
    # A journal's name can be larger than the title, but it is short.
    worded = [line for line in candidates if len(line.text.split()) > 2] or candidates
    if not worded:
        return []
    size = max(line.largest for line in worded)
    title: list[Line] = []
    for line in candidates:
        if abs(line.largest - size) <= SIZE_TOLERANCE:
            if title and title[-1].top - line.top > MAX_LINE_PITCH * size:
                break
            title.append(line)
    return title


def find_abstract(pages: list[list[Line]]) -> tuple[int, float, str] | None:
    """The abstract's page, the height at which it starts, and its text."""
    for number, lines in enumerate(pages):
        labels = [line for line in _downwards(lines) if _LABEL.match(line.text)]
        # A title may start with "Abstract" too, but the label comes after it.
        for label in [line for line in labels if line not in find_title(lines, 0) or len(line.text) < 20]:
            rest = _LABEL.sub("", label.text, count=1)
            start = label._replace(text=rest) if rest else _first_line_after(label, lines)
            if start and len((text := _read_from(start, pages[number:])).split()) > 10:
                return number, label.top, text
    if _SIGN_OF_A_PAPER.search(" ".join(line.text for line in pages[0])):
        title = find_title(pages[0], 0)
        for line in _downwards(pages[0]):
            if title and line.top < title[-1].top and len(re.findall(r"\b[a-z]+\b", line.text)) > 4:
                text = _read_from(line, pages[:1], one_paragraph=True)
                if len(text.split()) >= MIN_UNLABELLED_WORDS:
                    return 0, line.top, text
    return None


def _downwards(lines: list[Line]) -> list[Line]:
    return sorted(lines, key=lambda line: (-round(line.top / 3), line.left))


def _overlap(one: Line, other: Line) -> bool:
    return one.left < other.right and other.left < one.right


def _first_line_after(label: Line, lines: list[Line]) -> Line | None:
    """The line under the label, or beside it where the label stands in the margin."""
    after = [line for line in _downwards(lines) if line != label and line.top < label.top + 3]
    under = next((line for line in after if _overlap(line, label)), None)
    if under and label.top - under.top < 2 * MAX_LINE_PITCH * label.size:
        return under
    return next((line for line in after if line.left > label.right), under)


def _column(start: Line, lines: list[Line]) -> Iterator[Line]:
    """`start` and what lies under it, with the pieces of a line that wide spaces parted joined again."""
    under = [line for line in _downwards(lines) if line.top < start.top + start.size / 2]
    near = [line for line in under if start.top - line.top < 4 * start.size and _overlap(line, start)]
    extent = start._replace(
        left=min(line.left for line in [start, *near]), right=max(line.right for line in [start, *near])
    )
    row = [start]
    for line in under:
        if not _overlap(line, extent) or (line.left, line.top) == (start.left, start.top):
            continue
        if abs(line.top - row[0].top) > start.size / 2:
            yield _joined(row)
            row = []
        if row[:1] != [start] or line.left > start.left:
            row.append(line)
    yield _joined(row)


def _joined(pieces: list[Line]) -> Line:
    text = " ".join(piece.text for piece in sorted(pieces, key=lambda piece: piece.left))
    return max(pieces, key=lambda piece: len(piece.text))._replace(text=text)


def _read_from(start: Line, pages: list[list[Line]], *, one_paragraph: bool = False) -> str:
    texts: list[str] = []
    line: Line | None = start
    lines = pages[0]
    while line:
        column = list(_column(line, lines))
        texts.append(column[0].text)
        for before, current in pairwise(column):
            if (
                _AFTER_ABSTRACT.match(current.text)
                or sum(text.count(" ") + 1 for text in texts) > MAX_ABSTRACT_WORDS
            ):
                return "\n".join(texts)
            pitch = (before.top - current.top) / start.size
            is_apart = pitch > (1.7 if one_paragraph and before.text.endswith(".") else MAX_LINE_PITCH)
            if is_apart or abs(current.size - start.size) > SIZE_TOLERANCE:
                break
            texts.append(current.text)
        if texts[-1].endswith((".", "?", "!")) or "://" in texts[-1]:
            break
        # Cut off in mid-sentence: it goes on at the top of the next column, or of the next page.
        edge = max(part.right for part in column[:3])
        beside = [other for other in lines if other.left > edge and other.top < line.top + 4 * start.size]
        line = _first_in_type(start, beside)
        if line is None and len(pages) > 1:
            pages = pages[1:]
            lines = pages[0]
            line = _first_in_type(start, lines)
    return "\n".join(texts)


def _first_in_type(start: Line, lines: list[Line]) -> Line | None:
    same = (line for line in _downwards(lines) if abs(line.size - start.size) <= SIZE_TOLERANCE)
    line = next((line for line in same if re.search(r"[a-z]{2}", line.text)), None)
    return None if line is None or _AFTER_ABSTRACT.match(line.text) else line
