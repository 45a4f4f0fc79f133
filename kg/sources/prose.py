"""What a line of running text is: a title, a list of authors, a labelled value, or the name of a list."""

import re

#: The longest title among 24,000 has 30 words.
MAX_TITLE_WORDS = 35
#: Past this length a text is an abstract even without a full stop at its end.
MIN_UNFINISHED_WORDS = MAX_TITLE_WORDS + 1
#: The shortest text that can pass for an abstract by itself.
MIN_ABSTRACT_WORDS = 8

_LABELS = {
    "title": "title", "abstract": "abstract", "summary": "abstract", "author": "authors",
    "authors": "authors", "author(s)": "authors", "year": "year", "date": "year", "published": "year",
    "venue": "venue", "journal": "venue", "conference": "venue",
    "url": "url", "link": "url", "pdf": "pdf url", "doi": "doi",
    "arxiv": "arxiv", "id": "id", "keywords": "keywords", "key words": "keywords", "tags": "keywords",
    "code": "code url", "decision": "decision", "rating": "rating", "note": "notes", "notes": "notes",
    "comments": "comment", "categories": "categories", "tl;dr": "tldr", "tldr": "tldr",
}  # fmt: skip
_LABEL = re.compile(r"[*_]{0,2}([A-Za-z][A-Za-z ();]{1,10}?)[*_]{0,2} ?(?::[*_]{0,2}\s*|\.?[*_]{0,2}$)")
_SENTENCE_END = re.compile(r"[.。][\"”’')\]*_]*$")
_SIGN_OF_SENTENCES = re.compile(r"[a-z]{3}\. [^a-z]|^(?:We|Our|This paper|In this) ")
_COLLECTION = re.compile(
    r"\b(?:papers|abstracts|proceedings|publications|submissions|reading list|bibliography|references)\b",
    re.I,
)
_FILLER = re.compile(rf"{_COLLECTION.pattern}|\b(?:accepted|selected|list|of|the|from|at|my|for)\b", re.I)
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_NAME = re.compile(r"(?:[^\W\d_a-z][\w.'’-]*(?: (?:van|von|de[nrl]?|d[aiu]|l[ae]|bin))* ?){2,4}")
_NAME_SEPARATOR = re.compile(r"[,;·]|\band\b|&")
_NOT_A_NAME = re.compile(
    r"Universit|Institut|Department|School|College|Laborator|\b(?:Labs?|Inc|Research|Cent(?:er|re))\b|@"
)


def split_label(line: str) -> tuple[str, str] | None:
    """The column and value of a line such as "Authors: A. One". Only "Abstract" needs no colon."""
    match = _LABEL.match(line)
    column = _LABELS.get(match[1].lower()) if match else None
    if not match or not column or (":" not in match[0] and (column != "abstract" or match[1].islower())):
        return None
    value = line[match.end() :]
    return None if column == "code url" and not value.startswith("http") else (column, value)


def is_abstract(text: str) -> bool:
    """Whether the text is long and finished enough to be an abstract."""
    words = len(text.split())
    finished = bool(_SENTENCE_END.search(text) or _SIGN_OF_SENTENCES.search(text))
    return words >= MIN_UNFINISHED_WORDS or (finished and words >= MIN_ABSTRACT_WORDS and not is_title(text))


def is_title(line: str) -> bool:
    """Whether a line could be a title: short, and no sentence unless most of its words have capitals."""
    words = line.split()
    if not 0 < len(words) <= MAX_TITLE_WORDS or line.endswith((",", ";", ":", "-")):
        return False
    if is_title_case(line):
        return True
    return not (_SENTENCE_END.search(line) or _SIGN_OF_SENTENCES.search(line))


def is_title_case(line: str) -> bool:
    long_words = [word for word in line.split() if len(word) > 4 and word[0].isalpha()]
    return len(long_words) > 1 and sum(not word.islower() for word in long_words) > 0.8 * len(long_words)


def names_in(line: str) -> list[str]:
    """The names of a line that holds nothing else, without their footnote marks."""
    line = re.sub(r"^(?:by|By) ", "", line.strip("*_ ."))
    names = [
        name.strip() for name in _NAME_SEPARATOR.split(re.sub(r"[\d*∗†‡§¶¹²³⁴]", "", line)) if name.strip()
    ]
    are_names = all(len(name) < 60 and _NAME.fullmatch(name) for name in names)
    return names if are_names and not _NOT_A_NAME.search(line) else []


def names_a_list(line: str) -> bool:
    """Whether a heading is like "ICLR 2024 Papers" or "Reading list", and so no paper's title."""
    rest = _FILLER.sub(" ", _YEAR.sub(" ", line)).split()
    if _COLLECTION.search(line):
        return len(rest) <= (4 if _YEAR.search(line) else 2) and ":" not in line
    return bool(_YEAR.search(line)) and len(rest) <= 1


def venue_and_year(heading: str) -> dict[str, str]:
    """What a heading says of the papers under it. Without a year it names a topic, not a venue.

    >>> venue_and_year("Accepted papers at ICLR 2024")
    {'venue': 'ICLR', 'year': '2024'}
    """
    year = _YEAR.search(heading)
    if not year:
        return {}
    venue = " ".join(_FILLER.sub(" ", _YEAR.sub(" ", heading)).split()).strip(" -–—:,()#*")
    return {"venue": venue, "year": year[0]} if re.search(r"[A-Z]\w*[A-Z]", venue) else {"year": year[0]}
