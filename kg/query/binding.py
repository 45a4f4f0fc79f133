"""Binds parameters to a query without their values ever entering its text.

The engine's own substitution reaches only variables that every enclosing SELECT projects. So each value
is handed over as a function of no arguments, and the query gains a BIND that calls it: in place of the
variable's `VALUES ?name { … }` if it has one, else at the top of each group that uses it.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

from pyoxigraph import NamedNode

from kg.query.parameters import Term
from kg.query.tokens import Token

_FUNCTIONS = "urn:paperkg:parameter:"


class ValuesBlock(NamedTuple):
    """`VALUES ?name { content }` inside a query's pattern."""

    name: str
    content: str
    start: int
    end: int


class BoundQuery(NamedTuple):
    text: str
    functions: dict[NamedNode, Callable[..., Any]]


def values_blocks(query: str, tokens: list[Token]) -> Iterator[ValuesBlock]:
    """The one-variable VALUES blocks, which hold a parameter's example or default."""
    for at, (word, variable, brace) in enumerate(zip(tokens, tokens[1:], tokens[2:], strict=False)):
        if word.keyword == "VALUES" and variable.kind == "variable" and brace.text == "{":
            close = next((tokens[i] for i in range(at, len(tokens)) if tokens[i].text == "}"), None)
            if close:
                yield ValuesBlock(
                    variable.text[1:], query[brace.end : close.start].strip(), word.start, close.end
                )


def _groups_using(name: str, tokens: list[Token]) -> set[tuple[int, int]]:
    """Where each group that must see the variable opens and closes, as positions in the text."""
    spans: set[tuple[int, int]] = set()
    opened: list[tuple[int, bool]] = []  # each open brace's place in `tokens`, and whether it holds a pattern
    wanted: set[int] = set()
    in_select_clause = False
    for at, token in enumerate(tokens):
        if token.text == "{":
            is_pattern = not _opens_data(tokens, at) and (
                at + 1 == len(tokens) or tokens[at + 1].keyword != "SELECT"
            )
            if in_select_clause and not _opens_data(tokens, at):
                wanted.add(at)
                in_select_clause = False
            if not opened and not _opens_data(tokens, at):
                wanted.add(at)
            opened.append((at, is_pattern))
        elif token.text == "}" and opened:
            start, _ = opened.pop()
            if start in wanted:
                spans.add((tokens[start].end, token.start))
        elif token.kind == "variable" and token.text[1:] == name and opened:
            if opened[-1][1]:
                wanted.add(opened[-1][0])
            else:
                in_select_clause = tokens[opened[-1][0] + 1].keyword == "SELECT"
    return spans


def _opens_data(tokens: list[Token], at: int) -> bool:
    """Whether the brace opens a CONSTRUCT template or the rows of a VALUES clause."""
    before = at - 1
    while before > 0 and (tokens[before].kind == "variable" or tokens[before].text in ("(", ")")):
        before -= 1
    return before >= 0 and tokens[before].keyword in ("CONSTRUCT", "VALUES")


def _edited(query: str, edits: list[tuple[int, int, str]]) -> str:
    for start, end, text in sorted(edits, reverse=True):
        query = query[:start] + text + query[end:]
    return query


def _place(query: str, tokens: list[Token], clauses: Mapping[str, str]) -> str:
    blocks = list(values_blocks(query, tokens))
    subqueries = {a.end for a, b in pairwise(tokens) if b.keyword == "SELECT"}
    edits = [(block.start, block.end, clauses[block.name]) for block in blocks if block.name in clauses]
    groups: dict[tuple[int, int], str] = {}
    for name in sorted(clauses.keys() - {block.name for block in blocks}):
        for span in _groups_using(name, tokens):
            groups[span] = f"{groups.get(span, '')} {clauses[name]} "
    for (start, end), clause in groups.items():
        if start in subqueries:  # a subquery must be alone in its braces
            edits += [(start, start, clause + "{"), (end, end, "}")]
        else:
            edits.append((start, start, clause))
    return _edited(query, edits)


def bind(query: str, tokens: list[Token], terms: Mapping[str, Sequence[Term]]) -> BoundQuery:
    """The query as the engine should run it, with the functions that give the values."""
    functions: dict[NamedNode, Callable[..., Any]] = {}
    clauses = {}
    for name, values in terms.items():
        binds = []
        for value in values:
            function = NamedNode(f"{_FUNCTIONS}{len(functions)}")
            functions[function] = partial(lambda value: value, value)
            # COALESCE tells the planner that the variable is always bound, so joins start from it:
            # a hundred times faster on a path.
            binds.append(f"{{ BIND(COALESCE({function}(), 0) AS ?{name}) }}")
        clauses[name] = " UNION ".join(binds)
    return BoundQuery(_place(query, tokens, clauses), functions)
