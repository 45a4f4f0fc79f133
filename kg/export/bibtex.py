"""Papers as BibTeX, in UTF-8, with everything that TeX would act on escaped."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import quote

from kg.citation import entry_type
from kg.export.formats import Source
from kg.records import Author, Paper

#: BibTeX counts even escaped braces, so a lone one has to be a command.
_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_"}
    | {"\\": r"{\textbackslash}", "{": r"{\textbraceleft}", "}": r"{\textbraceright}"}
    | {"~": r"{\textasciitilde}", "^": r"{\textasciicircum}", "<": r"{\textless}", ">": r"{\textgreater}"}
    | dict.fromkeys(map(chr, [*range(0x20), *range(0x7F, 0xA0)]), " ")
)
_VENUE_FIELDS = {"article": "journal", "inproceedings": "booktitle", "misc": "howpublished"}
_ARTICLES = {"a", "an", "the", "on", "of", "in", "to", "towards", "toward", "is", "are"}


def to_bibtex(papers: Iterable[Paper], *, abstracts: bool = False) -> str:
    """One entry a paper. Keys read like `hu2022lora`, and a repeated one gets `-2`, `-3` and so on."""
    seen: Counter[str] = Counter()
    entries = []
    for paper in papers:
        key = _key(paper)
        seen[key] += 1
        entries.append(_entry(paper, key if seen[key] == 1 else f"{key}-{seen[key]}", abstracts))
    return "\n".join(entries)


def write_bibtex(source: Source, path: Path) -> None:
    path.write_text(to_bibtex(source.papers, abstracts=source.settings.abstracts), "utf-8", newline="\n")


def _entry(paper: Paper, key: str, abstracts: bool) -> str:
    kind = entry_type(paper)
    fields = {
        "title": " ".join(map(_title_word, paper.title.split())),
        "author": " and ".join(map(_name, paper.authors)),
        _VENUE_FIELDS[kind]: _escaped(paper.venue),
        "year": str(paper.year or ""),
        "doi": _address(paper.doi),
        "eprint": _address(paper.arxiv_id),
        "archiveprefix": "arXiv" if paper.arxiv_id else "",
        "url": _address(paper.url),
        "note": "Title made up from the abstract" if paper.title_is_made_up else "",
        "abstract": _escaped(paper.abstract) if abstracts else "",
    }
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
    return f"@{kind}{{{key},\n{lines}}}\n"


def _key(paper: Paper) -> str:
    family = _plain_words(paper.authors[0].name.partition(",")[0])[-1:] if paper.authors else []
    title = [word for word in _plain_words(paper.title) if word not in _ARTICLES][:1]
    return "".join([*family, str(paper.year or ""), *title]) or "paper"


def _plain_words(text: str) -> list[str]:
    return re.findall(
        "[a-z0-9]+", unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().lower()
    )


def _escaped(text: str) -> str:
    # Readers take `@name{` for the start of an entry, and TeX joins two hyphens into a dash.
    return re.sub(r"@(?=\w*\s*[{(])", "{@}", text.translate(_ESCAPES)).replace("--", "-{}-")


def _title_word(word: str) -> str:
    """Styles put titles in lower case, which braces prevent for names such as LoRA."""
    return f"{{{_escaped(word)}}}" if re.search(r"\w[A-Z]", word) else _escaped(word)


def _name(author: Author) -> str:
    """Braces keep a group such as "Research and Development" from being read as two people."""
    name = _escaped(author.name)
    return f"{{{name}}}" if re.search(r"(^|\s)and(\s|$)|,.*,", name, re.I) else name


def _address(text: str) -> str:
    """URLs and DOIs are read verbatim, so only what would break the entry is percent-encoded."""
    return re.sub(r"[\\{}\s\x00-\x1f\x7f-\x9f]|\^(?=\^)|@(?=\w*\()", lambda found: quote(found[0]), text)
