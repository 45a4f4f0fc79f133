"""Marked-up, wrapped or damaged text to one plain line."""

import re
import unicodedata

from kg.clean.html_tags import strip_html
from kg.clean.hyphenation import join_broken_words
from kg.clean.latex import strip_latex
from kg.clean.markdown import strip_markdown

#: Removing one layer can uncover another (`&lt;i&gt;`). Real text settles within four rounds.
MAX_ROUNDS = 16

_MOJIBAKE = re.compile("[ÂÃÄÅÎÏ][\x80-\xbfŒœŠšŸŽžƒˆ˜–-›€™]|â[€ˆ‰†„\x80-\x89]|ï¬|[\x80-\x9f]")
_INVISIBLE = re.compile(
    "[\x02\xad]\\s*"  # a soft hyphen, as PDF viewers copy it, with its line break
    "|\x1b\\[[0-9;]*m"  # a terminal's colours
    "|[\x00\x01\x03-\x08\x0e-\x1b\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069"
    "\ud800-\udfff\ufdd0-\ufdef\ufeff\ufffd-\uffff]"
)
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_TYPOGRAPHIC_HYPHEN = re.compile("[\u2010\u2011]")


def clean_text(text: str) -> str:
    r"""Plain text on one line, with every word kept. Cleaning it again changes nothing.

    >>> clean_text(r"An \emph{efﬁcient} $\epsilon$-greedy **agent** for k &lt; 8")
    'An efficient ϵ-greedy agent for k < 8'
    """
    for _ in range(MAX_ROUNDS):
        cleaned = _clean_once(text)
        if cleaned == text:
            break
        text = cleaned
    return text


def _clean_once(text: str) -> str:
    if not (text.isascii() and text.isprintable()):
        text = _repair_characters(text)
    text = join_broken_words(strip_markdown(strip_latex(strip_html(text))))
    return text.strip() if text.isprintable() and "  " not in text else " ".join(text.split())


def _repair_characters(text: str) -> str:
    if not text.isascii():
        if _MOJIBAKE.search(text):
            import ftfy

            text = ftfy.fix_encoding(text)
        text = _LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
        text = unicodedata.normalize("NFC", _TYPOGRAPHIC_HYPHEN.sub("-", text))
    return _INVISIBLE.sub("", text)
