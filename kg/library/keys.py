"""When two titles or two abstracts are the same text, and short names for content."""

import hashlib
import re
import unicodedata
from functools import cache
from pathlib import Path

_WORD = re.compile(r"[^\W_]+")
_FOREIGN_PUNCTUATION = re.compile(r"[^\x00-\x7f\w]+")
#: "+" and "#" tell C, C++ and C# apart.
_ASCII_PUNCTUATION = bytes(code for code in range(128) if not chr(code).isalnum() and chr(code) not in "+#")


def digest(content: bytes) -> str:
    """A name for this content that no other has."""
    return hashlib.sha256(content).hexdigest()[:32]


def _folded(text: str) -> str:
    if text.isascii():
        return text.lower()
    return _FOREIGN_PUNCTUATION.sub("", unicodedata.normalize("NFKD", text).casefold())


def text_key(text: str) -> bytes:
    """Equal for texts that differ only in case, accents, spaces or punctuation.

    >>> text_key("Naïve Bayes – Revisited.") == text_key("NAIVE bayes: revisited")
    True
    """
    return _folded(text).encode().translate(None, _ASCII_PUNCTUATION) or text.encode(errors="replace")


def words(text: str) -> list[str]:
    """The words of a text, without case or accents."""
    return _WORD.findall(_folded(text.replace("’", "'").replace("–", " ").replace("—", " ")))


@cache
def _generic_words() -> frozenset[str]:
    lines = Path(__file__).with_name("generic-title-words.txt").read_text("utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())


def is_generic(title: str) -> bool:
    """Whether many different papers carry this title.

    >>> is_generic("Guest Editors' Introduction"), is_generic("Introduction to Reinforcement Learning")
    (True, False)
    """
    return all(word in _generic_words() or word.isdigit() for word in words(title))
