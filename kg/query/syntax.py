"""Turns the engine's parse errors into a place and a few plain words."""

import re
from collections.abc import Mapping

from pyoxigraph import Store

from kg.errors import QueryError
from kg.query.tokens import Token, declared_prefixes, tokenize

_POSITION = re.compile(r"error at (\d+):(\d+)")
#: The parser reports where its longest attempt ended, which is up to a keyword's length past the fault.
_OVERSHOOT = 20
_EXCERPT_LENGTH = 40
_KNOWN_CAUSES = {
    "SELECT contains a variable that is unbound": "a variable is neither grouped nor aggregated",
    "SELECT contains an expression with a variable": "a variable is neither grouped nor aggregated",
    "SELECT * is not authorized": "SELECT * cannot be used with GROUP BY",
    "Duplicated variable name": "a variable is selected twice",
    "overrides an existing variable": "AS names a variable that is already in use",
    "overriding an existing variable": "AS names a variable that is already in use",
    "IRI parsing failed": "an IRI is not valid or not absolute",
}


def _offset(query: str, error: SyntaxError) -> int:
    position = _POSITION.search(str(error))
    if not position:
        return 0
    lines_before = query.split("\n")[: int(position[1]) - 1]
    return sum(len(line) + 1 for line in lines_before) + int(position[2]) - 1


def _could_go_on(beginning: str, prefixes: Mapping[str, str]) -> bool:
    """Whether some query begins like this: then the parser gets through the spaces that follow."""
    padded = beginning + " " * 2 * _OVERSHOOT + "\0"  # the NUL makes sure that it never runs
    try:
        Store().query(padded, prefixes=dict(prefixes))
    except SyntaxError as error:
        return _offset(padded, error) >= len(padded) - 1
    return False


def _culprit(query: str, tokens: list[Token], offset: int, prefixes: Mapping[str, str]) -> Token | None:
    """The first token that no query could have there; None if the query merely stops too soon."""
    culprit = None
    for token in reversed([token for token in tokens if token.start <= offset]):
        if token.end < offset - _OVERSHOOT or _could_go_on(query[: token.end], prefixes):
            break
        culprit = token
    return culprit


def syntax_error(
    query: str, error: SyntaxError, prefixes: Mapping[str, str], *, shown: str = ""
) -> QueryError:
    """The error for a query that the engine could not parse. It quotes `shown`, if that is given."""
    tokens = tokenize(query)
    if not tokens:
        return QueryError("The query is empty. Try: SELECT * WHERE { ?s ?p ?o } LIMIT 10")
    token = _culprit(query, tokens, _offset(query, error), prefixes)
    start = token.start if token else tokens[-1].end
    cause = next((cause for sign, cause in _KNOWN_CAUSES.items() if sign in str(error)), "")
    if token and token.kind == "name":
        prefix = token.text.partition(":")[0]
        if prefix not in prefixes and prefix not in declared_prefixes(tokens):
            cause = f"the prefix {prefix}: is not declared"
    if not cause and token:
        excerpt = (shown or query)[start : start + _EXCERPT_LENGTH].partition("\n")[0].rstrip()
        cause = f"did not expect {excerpt!r}"
    if not cause:
        unclosed = sum((token.text == "{") - (token.text == "}") for token in tokens) > 0
        cause = "the query ends too soon" + ("; a } is missing" if unclosed else "")
    line, column = query.count("\n", 0, start) + 1, start - query.rfind("\n", 0, start)
    return QueryError(f"SPARQL syntax error at line {line}, column {column}: {cause}.")
