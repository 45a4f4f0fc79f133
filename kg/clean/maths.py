"""Where a formula starts and ends, and how its parts read in Unicode."""

import re
from collections.abc import Iterator

_DELIMITER = re.compile(r"\\\$|\$\$?|\\[()\[\]]")
_CLOSERS = {"$": "$", "$$": "$$", "\\(": "\\)", "\\[": "\\]"}
_TEX = re.compile(r"\\[A-Za-z]|[\^_={]")
_PROSE = re.compile(r"\s[A-Za-z]{2,}[\s,.]|[,.;]\s")
_AMOUNT = re.compile(r"\s?\.?\d")
_ATOM = re.compile(r"[\w.]+|.|\([^()]*\)")
_SHIFTED = {
    "^": str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻"),
    "_": str.maketrans("0123456789+-−", "₀₁₂₃₄₅₆₇₈₉₊₋₋"),
}
_SHIFTABLE = re.compile(r"[-−+]?[0-9]+[-−+]?")
_ALREADY_RAISED = {"*": "*", "∗": "*", "⋆": "*", "∘": "°", "'": "'", "′": "′", "+": "+", "++": "++", "†": "†"}


def split_formulas(text: str) -> Iterator[tuple[str, bool]]:
    """The pieces of a text, each with whether it is a formula. Prices are not."""
    done = 0
    opener: re.Match[str] | None = None
    position = 0
    while mark := _DELIMITER.search(text, position):
        position = mark.end()
        if opener and opener[0] == "$" and mark[0] == "$$":  # two formulas that touch: $a$$b$
            position -= 1
        found = text[mark.start() : position]
        if opener and found == _CLOSERS[opener[0]]:
            body = text[opener.end() : mark.start()]
            if found != "$" or not _is_money(body, text[position : position + 1]):
                yield text[done : opener.start()], False
                yield body, True
                done, opener = position, None
            else:
                opener, position = mark, mark.end()
        elif found in _CLOSERS and (opener is None or opener[0] != "$"):
            opener = mark
    yield text[done:], False


def _is_money(body: str, following: str) -> bool:
    if _AMOUNT.match(body) and following.isdigit() and "\\" not in body:
        return True
    if _TEX.search(body):
        return False
    return bool(_PROSE.search(body)) and bool(
        following.isdigit()
        or body[0] in " ,.;)/"
        or body[-1] == " "
        or len(re.findall("[A-Za-z]{3,}", body)) > 1
    )


def script(mark: str, content: str) -> str:
    """A superscript (mark `^`) or subscript (`_`): x², x_i, n^(1/2)."""
    content = content.strip()
    if _SHIFTABLE.fullmatch(content):
        return content.translate(_SHIFTED[mark])
    if mark == "^" and content in _ALREADY_RAISED:
        return _ALREADY_RAISED[content]
    return mark + bracketed(content) if content else ""


def bracketed(part: str) -> str:
    """Part of a formula, in brackets unless it reads as one thing without them."""
    part = part.strip()
    return part if not part or _ATOM.fullmatch(part) else f"({part})"
