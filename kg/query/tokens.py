"""Splits SPARQL into tokens, to place parameters and to word messages.

It reads `?a<?b&&?c>?d` as holding an IRI, where a parser would not, so nothing is ever allowed on
its word alone: `guard.py` asks the engine's own parser.
"""

import re
from typing import NamedTuple

_NAME_PART = r"(?:[\w:%-]|\\.)"
_TOKEN = re.compile(
    rf"""
      (?P<comment>\#[^\r\n]*)
    | (?P<string>"{{3}}(?:[^"\\]|\\.|"(?!""))*+"{{3}} | '{{3}}(?:[^'\\]|\\.|'(?!''))*+'{{3}}
               | "(?:[^"\\\r\n]|\\.)*+"? | '(?:[^'\\\r\n]|\\.)*+'?)
    | (?P<iri><[^<>"{{}}|^`\x00-\x20]*+>)
    | (?P<variable>[?$]\w+)
    | (?P<number>\d+(?:\.\d+)?)
    | (?P<name>(?:[^\W\d][\w-]*+)?:(?:\.*+{_NAME_PART})*+)
    | (?P<word>@?[^\W\d][\w-]*+)
    | (?P<symbol>\^\^|&&|\|\||[<>!]=|\S)
    """,
    re.VERBOSE | re.DOTALL,
)


class Token(NamedTuple):
    #: string, iri, variable, number, name (a prefixed name), word or symbol.
    kind: str
    text: str
    start: int
    end: int

    @property
    def keyword(self) -> str:
        """The token in capitals if it is a bare word, else empty."""
        return self.text.upper() if self.kind == "word" else ""


def tokenize(query: str) -> list[Token]:
    """The tokens of a query, without its comments.

    >>> [token.kind for token in tokenize('ASK { ?e kg:name "# x". } # why')]
    ['word', 'symbol', 'variable', 'name', 'string', 'symbol', 'symbol']
    """
    matches = _TOKEN.finditer(query)
    return [Token(str(m.lastgroup), m[0], *m.span()) for m in matches if m.lastgroup != "comment"]


def first_keyword(tokens: list[Token]) -> str:
    """The word that follows the declarations: SELECT, ASK, INSERT and so on."""
    words = (token.keyword for token in tokens if token.keyword not in ("", "PREFIX", "BASE", "VERSION"))
    return next(words, "")


def declared_prefixes(tokens: list[Token]) -> dict[str, str]:
    """The prefixes that the query declares itself."""
    return {
        name.text[:-1]: iri.text[1:-1]
        for word, name, iri in zip(tokens, tokens[1:], tokens[2:], strict=False)
        if word.keyword == "PREFIX" and name.text.endswith(":") and iri.kind == "iri"
    }
