"""HTML, JATS and MathML out of running text.

An HTML parser would eat `k<n and m>2` and a title about `<script>`, so only formatting tags go.
"""

import html
import re

from kg.clean.maths import script

_ATTRIBUTES = r"""(?:\s+[\w:.-]+\s*=\s*(?:"[^"<>]*"|'[^'<>]*'|[^\s"'<>]+))*\s*"""
_TAG = re.compile(rf"<(/?)(?:([A-Za-z]\w*):)?([A-Za-z][\w-]*){_ATTRIBUTES}(/?)>")
_SCRIPT = re.compile(r"<((?:\w+:)?(sub|inf|sup))>([^<>]*)</\1>", re.IGNORECASE)
_HEADING = re.compile(r"<((?:\w+:)?title|h[1-6])>\s*+([^<>]{1,80}?)[\s:.]*+</\1>", re.IGNORECASE)
_LINK = re.compile(r"""<a\s[^<>]*?href=["'](https?://[^"'<>\s]+)["'][^<>]*>([^<>]*)</a>""", re.IGNORECASE)
_ENTITY = re.compile(r"&(?:amp;)*(#\d{1,7}|#[xX][\da-fA-F]{1,6}|[A-Za-z]\w{1,30});")
_ALWAYS_TAGS = {"p", "br"}
_BLOCK = re.compile(
    r"p|br|div|sec|section|title|h[1-6]|[uo]l|li|list(-item)?|abstract(text)?|para|blockquote"
)
_INLINE = re.compile(
    r"[abiu]|em|strong|span|font|tt|code|small|su[bp]|inf|scp?|italic|bold|underline|monospace|roman|uri|url"
    r"|ext-link|xref|(inline-|disp-)?formula|tex(-math)?|math|m([inos]|row|su[bp]|text|frac)|(named|styled)-content"
)


def strip_html(text: str) -> str:
    """The text without formatting tags, and with entities as characters."""
    if "<" in text and ">" in text:
        text = _LINK.sub(lambda match: link_text(match[2], match[1]), text)
        text = _HEADING.sub(_heading, text)
        text = _SCRIPT.sub(_script, text)
        closed = {match[3].lower() for match in _TAG.finditer(text) if match[1] or match[4]} | _ALWAYS_TAGS
        text = _TAG.sub(lambda match: _tag(match, closed), text)
    return _ENTITY.sub(_entity, text) if "&" in text else text


def link_text(label: str, address: str) -> str:
    """A link as running text. The address stays, since it may be the paper's code."""
    return address if label.strip(" /") in address else f"{label} ({address})"


def _heading(match: re.Match[str]) -> str:
    return " " if match[2].lower() in ("abstract", "summary") else f" {match[2]}: "


def _script(match: re.Match[str]) -> str:
    mark = "^" if match[2].lower() == "sup" else "_"
    shifted = script(mark, match[3])
    return match[3] if shifted.startswith(mark) else shifted


def _tag(match: re.Match[str], closed: set[str]) -> str:
    name = match[3].lower()
    if not match[2] and name not in closed:
        return match[0]
    if _BLOCK.fullmatch(name):
        return " "
    return (
        "" if _INLINE.fullmatch(name) or (match[2] and (name in closed or match[2] == "jats")) else match[0]
    )


def _entity(match: re.Match[str]) -> str:
    character = html.unescape(f"&{match[1]};")
    # html.unescape also reads the start of an unknown name: `&notation;` as `¬ation;`.
    return character if len(character) <= 2 else match[0]
