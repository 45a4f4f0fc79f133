"""Refuses updates, SERVICE and FROM before anything runs.

Oxigraph follows SERVICE to the network even on a read-only store, and its parser takes
`?s ?p 1SERVICE<…>{}`, so looking for the keyword with a second lexer could never be safe. Instead the
word is misspelt wherever it stands. Strings, comments, variables and IRIs do not mind; if the engine
can no longer parse the query, the word was a keyword or the query was broken anyway.
"""

import re
from collections.abc import Mapping
from contextlib import suppress
from string import ascii_lowercase

from pyoxigraph import Store

from kg.errors import QueryError
from kg.query.syntax import syntax_error
from kg.query.tokens import first_keyword, tokenize

_UPDATES = {"INSERT", "DELETE", "LOAD", "CLEAR", "CREATE", "DROP", "COPY", "MOVE", "ADD", "WITH"}
UPDATE_REFUSED = "Updates are refused: the graph is read-only. Change it with `kg build` or `kg remove`."
_REFUSED = {
    "service": "SERVICE is refused: queries never reach the network. Query the other endpoint directly.",
    "from": "FROM is refused: queries run over this graph alone. Leave the clause out.",
}
_ESCAPE = re.compile(r"\\\\|\\(?:u|U0000)00([4-7][0-9A-Fa-f])")


def _letters_unescaped(query: str) -> str:
    r"""SPARQL 1.1 lets `\u0053ERVICE` spell a keyword."""

    def unescaped(match: re.Match[str]) -> str:
        character = chr(int(match[1], 16)) if match[1] else ""
        return character if character.isalpha() else match[0]

    return _ESCAPE.sub(unescaped, query)


def _misspelt(query: str, word: str) -> str:
    """Changes the word's last letter to make one that the query lacks, so no two names become one."""
    lower = query.lower()
    if word not in lower:
        return query
    letter = next((letter for letter in ascii_lowercase if word[:-1] + letter not in lower), None)
    if letter is None:
        raise QueryError(_REFUSED[word])

    def respelt(match: re.Match[str]) -> str:
        return match[0][:-1] + (letter.upper() if match[0][-1].isupper() else letter)

    return re.sub(word, respelt, query, flags=re.IGNORECASE | re.ASCII)


def refuse_unsafe(query: str, prefixes: Mapping[str, str]) -> None:
    """Raises QueryError unless the query only reads, and reads only this graph."""
    probe = plain = _letters_unescaped(query)
    tokens = tokenize(plain)
    if first_keyword(tokens) in _UPDATES:  # only for the message: updates never parse as queries
        raise QueryError(UPDATE_REFUSED)
    for word in _REFUSED:
        probe = _misspelt(probe, word)
    if probe == plain:
        return
    try:
        with suppress(RuntimeError):  # it parsed; the real run reports what is wrong with it
            Store().query(probe, prefixes=dict(prefixes))
    except SyntaxError as error:
        for word, message in _REFUSED.items():
            if any(word.upper() in token.keyword for token in tokens):
                raise QueryError(message) from None
        raise syntax_error(probe, error, prefixes, shown=plain) from None
