"""Markdown emphasis, code and links out of running text, leaving `A*` and `snake_case` alone."""

import re

from kg.clean.html_tags import link_text

_LINK = re.compile(r"\[([^\[\]]*)\] ?\(((?:https?://|www\.|github\.com/)(?:[^\s()]|\([^\s()]*\))+)\)")
_AUTOLINK = re.compile(r"<(https?://[^\s<>]+)>")
_STRONG = re.compile(r"\*\*(?<!\d\*\*)(?=\S)((?:[^*]|\*(?!\*)){1,600}?)\*\*")
_STARS = re.compile(r"\*(?<![\w*^)|]\*)(?=[\w(\"“'])([^*]{1,400})(?<![\s^(])\*")
_STARS_IN_WORD = re.compile(r"\*(?<=[A-Za-z]\*)([a-z]{1,4})\*(?=[a-z]{2}|\s\()")
_UNDERSCORES = re.compile(r"_(?<![^\s(\[\"“—]_)(_?)(?=[^\W_])([^_]{1,400})(?<=\S)\1_(?!\w)")
_CODE = re.compile(r"`(?<![\w`]`)([^`'\s][^`']{0,80})(?<=\S)`(?![\w`])")


def strip_markdown(text: str) -> str:
    """The text without Markdown's inline marks."""
    if "](" in text:
        text = _LINK.sub(lambda match: link_text(match[1], match[2]), text)
    if "<http" in text:
        text = _AUTOLINK.sub(r"\1", text)
    if "*" in text:
        text = _STARS.sub(r"\1", _STARS_IN_WORD.sub(r"\1", _STRONG.sub(r"\1", text)))
    if "_" in text:
        text = _UNDERSCORES.sub(r"\2", text)
    return _CODE.sub(r"\1", text) if "`" in text else text
