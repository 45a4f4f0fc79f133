"""Words that a line end broke in two, told apart from real hyphens."""

import re
from functools import cache
from importlib.resources import files

#: A known word this long after the break makes a compound ("placebo-controlled"); shorter ones are
#: often endings too ("cover-age").
MIN_COMPOUND_HEAD = 5

_CANDIDATE = re.compile(r"-(?<=\w-)\s")
_BREAK = re.compile(r"(?<!\w)(\w+)-(\s+)(?=(\w+)(-?))")
_AFTER_SUSPENDED_HYPHEN = {"and", "or", "nor", "to", "vs", "versus", "as", "but", "than", "rather", "und"}
_FUNCTION_WORDS = {
    "a",
    "an",
    "the",
    "which",
    "that",
    "where",
    "we",
    "it",
    "is",
    "are",
    "in",
    "for",
    "with",
    "i",
}


@cache
def _words() -> frozenset[str]:
    lines = files("kg.clean").joinpath("words.txt").read_text("utf-8").splitlines()
    return frozenset(line for line in lines if not line.startswith("#"))


def join_broken_words(text: str) -> str:
    r"""Closes the gap after a hyphen, dropping the hyphen where it only marked the break.

    >>> join_broken_words("classi-\nfication, self-\nsupervised, pre- and post-training")
    'classification, self-supervised, pre- and post-training'
    """
    if not _CANDIDATE.search(text):
        return text
    own_words = set(re.findall(r"\w+", text.lower()))
    return _BREAK.sub(lambda match: match[1] + _joint(match, own_words), text)


def _joint(match: re.Match[str], own_words: set[str]) -> str:
    """What belongs between the two halves."""
    left, gap, right = match[1], match[2], match[3]
    at_line_end = "\n" in gap or "\r" in gap
    if right in _AFTER_SUSPENDED_HYPHEN and not match[4]:
        return "- "
    if match[4] and match.string[match.start() - 1 : match.start()] == "-":  # state-of- the-art
        return "-"
    if not (left.isalpha() and right.isalpha()):
        return "-" if at_line_end else "- "
    whole = (left + right).lower()
    if whole in own_words:
        return ""
    if not (right.islower() and left[-1].islower()):
        return "-" if at_line_end else "- "
    if whole in _words():
        return ""
    if right in _words() and (left.lower() in _words() or len(right) >= MIN_COMPOUND_HEAD):
        # Without a line end, "the results- which" may be a dash.
        return "-" if at_line_end or right not in _FUNCTION_WORDS else "- "
    return "" if at_line_end or right not in _words() else "- "
