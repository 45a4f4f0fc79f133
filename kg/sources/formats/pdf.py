"""The title, authors and abstract of a PDF, from the lines that pdfminer.six lays out."""

import io
import logging
import re
from collections import Counter
from collections.abc import Iterator
from statistics import median

from pdfminer.high_level import extract_pages
from pdfminer.layout import LAParams, LTChar, LTContainer, LTItem, LTPage, LTTextLineHorizontal

from kg.errors import InputError
from kg.sources.pdf_layout import Line, find_abstract, find_title
from kg.sources.prose import names_in
from kg.sources.source import Entry, NotPapersError, Problem, Source

# It logs every oddity of a font, none of which the user can mend.
logging.getLogger("pdfminer").addHandler(logging.NullHandler())

#: A cover sheet, the first page, and the page that a long abstract runs onto.
PAGES_READ = 3
#: A footnote mark stands higher than its line by about 0.35 of the type's size; nothing else passes this.
MARK_RISE = 0.25
_UNMAPPED = re.compile(r"\(cid:(\d+)\)")
#: Where TeX's fonts (OT1 and T1) keep their ligatures, for old PDFs that do not say.
_TEX_LIGATURES = {
    first + offset: letters
    for first in (11, 27)
    for offset, letters in enumerate(("ff", "fi", "fl", "ffi", "ffl"))
}
_ARXIV_STAMP = re.compile(r"arXiv: ?(\d{4}\.\d{4,5}|[a-z-]+/\d{7})v\d+.{0,40}?((?:19|20)\d\d)")
_DOI = re.compile(r"(?:doi\.org/|\bdoi:? ?|Object Identifier )(10\.\d{4,9}/[^\s,;]*\w)", re.IGNORECASE)
_YEAR = re.compile(r"(?:©|Copyright|Published|Proceedings|Conference on)[^\n]{0,80}?\b((?:19|20)\d\d)\b")


def read(source: Source) -> Iterator[Entry | Problem]:
    """The one paper of the file."""
    try:
        layout = list(
            extract_pages(
                io.BytesIO(source.data),
                maxpages=PAGES_READ,
                laparams=LAParams(all_texts=True, boxes_flow=None),
            )
        )
    except Exception:  # pdfminer meets damage with errors of every built-in kind
        raise InputError("the PDF is damaged or has a password. Download it again.") from None
    pages = [[line for item in _leaves(page) if (line := _line(item))] for page in layout]
    if not any(pages):
        raise NotPapersError("the PDF has no text, so it may be a scan. Run OCR on it first.")
    found = find_abstract(pages)
    if found is None:
        raise NotPapersError("no abstract found on the PDF's first pages. Paste it into a text file.")
    page, top, abstract = found
    title = find_title(pages[page], top) or find_title(pages[0], 0)
    below_title = [line for line in pages[page] if title and top < line.top < title[-1].top]
    front = "\n".join(line.text for line in pages[page])
    stamp = _ARXIV_STAMP.search(_turned_text(layout[page]))
    dois, year = set(_DOI.findall(front.replace(abstract, ""))), _YEAR.search(front)
    yield Entry(
        f"page {page + 1}",
        {
            "title": "\n".join(line.text for line in title).rstrip("*∗†‡"),
            "abstract": abstract,
            "authors": _authors(below_title),
            "year": stamp[2] if stamp else year and year[1],
            "arxiv_id": stamp and stamp[1],
            "doi": dois.pop() if len(dois) == 1 else None,  # several are citations
        },
    )


def _leaves(item: LTItem) -> Iterator[LTTextLineHorizontal]:
    if isinstance(item, LTTextLineHorizontal):
        yield item
    elif isinstance(item, LTContainer):
        for child in item:
            yield from _leaves(child)


def _is_level(character: LTChar) -> bool:
    return abs(character.matrix[1]) < abs(character.matrix[0])


def _line(item: LTTextLineHorizontal) -> Line | None:
    characters = [child for child in item if isinstance(child, LTChar) and _is_level(child)]
    text = " ".join(
        _UNMAPPED.sub(lambda glyph: _TEX_LIGATURES.get(int(glyph[1]), ""), item.get_text()).split()
    )
    if not characters or not text:
        return None
    sizes = Counter(round(character.size, 1) for character in characters)
    size = sizes.most_common(1)[0][0]
    unmarked = "".join(
        "*"
        if isinstance(child, LTChar) and child.y0 > characters[0].y0 + MARK_RISE * size
        else child.get_text()
        for child in item
    )
    top = median(character.y1 for character in characters)  # which a raised mark does not lift
    return Line(text, item.x0, item.x1, top, size, max(sizes), unmarked.strip())


def _turned_text(page: LTPage) -> str:
    """What runs up the margin, where arXiv puts its stamp."""
    turned = [c for line in _leaves(page) for c in line if isinstance(c, LTChar) and not _is_level(c)]
    return "".join(character.get_text() for character in sorted(turned, key=lambda character: character.y0))


def _authors(lines: list[Line]) -> list[str]:
    """Names set like the first one. Affiliations are set differently, or fail to look like names."""
    named = [
        line
        for line in sorted(lines, key=lambda line: (-round(line.top / 4), line.left))
        if names_in(line.without_marks)
    ]
    return [name for line in named if line.size == named[0].size for name in names_in(line.without_marks)]
