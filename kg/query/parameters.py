"""Turns the values that a user gives for a query's parameters into RDF terms."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from itertools import pairwise
from typing import NamedTuple

from pyoxigraph import Literal, NamedNode, Store

from kg.errors import QueryError
from kg.query import lookup
from kg.query.packaged import Query
from kg.query.tokens import Token
from kg.rdf.namespaces import term
from kg.rdf.notation import literal

Term = NamedNode | Literal
_INTEGER = re.compile(r"-?(?:0|[1-9][0-9]{0,17})")
_DECIMAL = re.compile(r"-?(?:0|[1-9][0-9]*)\.[0-9]+")


class Untyped(NamedTuple):
    """A value from a command line, read as in Turtle: 2024, true, <iri>, kg:uses, "2024"; else text."""

    text: str


ParameterValue = str | int | float | bool | NamedNode | Literal | Untyped


def _read_untyped(text: str, prefixes: Mapping[str, str]) -> Term:
    if _INTEGER.fullmatch(text):
        return Literal(int(text))
    if _DECIMAL.fullmatch(text):
        return Literal(text, datatype=term("xsd:decimal"))
    if text in ("true", "false"):
        return Literal(text == "true")
    if len(text) > 1 and text[0] == text[-1] == '"':
        return Literal(text[1:-1])
    prefix, colon, local = text.partition(":")
    try:
        if text[:1] + text[-1:] == "<>":
            return NamedNode(text[1:-1])
        if colon and prefix in prefixes:
            return NamedNode(prefixes[prefix] + local)
    except ValueError:
        pass  # it only looked like an IRI, as in "field: a survey"
    return Literal(text)


def _terms(
    store: Store, name: str, kind: str, value: ParameterValue, prefixes: Mapping[str, str]
) -> list[Term]:
    if isinstance(value, Term):
        return [value]
    text = value.text if isinstance(value, Untyped) else str(value)
    match kind:
        case "entity":
            return list(lookup.entity_names(store, text.strip()))
        case "paper":
            return [lookup.paper_id(store, text.strip())]
        case "column":
            return [lookup.column(store, text)]
        case "type":
            return [lookup.entity_type(text)]
        case "role":
            return [lookup.role(text)]
        case "integer":
            if not _INTEGER.fullmatch(text):
                raise QueryError(f"The parameter {name} must be a whole number, not {text!r}.")
            return [Literal(int(text))]
        case "text":
            return [Literal(text)]
        case choices if "|" in choices:
            if text.lower() not in choices.split("|"):
                raise QueryError(f"The parameter {name} is {choices.replace('|', ' or ')}, not {text!r}.")
            return [Literal(text.lower())]
    if isinstance(value, Untyped):
        return [_read_untyped(text, prefixes)]
    if isinstance(value, float) and _DECIMAL.fullmatch(digits := literal(value)):
        return [Literal(digits, datatype=term("xsd:decimal"))]  # as the graph has it, so patterns match
    return [Literal(value if isinstance(value, int | float) else text)]


def resolve(
    store: Store,
    query: Query,
    tokens: list[Token],
    values: Mapping[str, ParameterValue],
    prefixes: Mapping[str, str],
) -> dict[str, list[Term]]:
    """Each parameter's terms: one, except for a name that several entities spell in their own ways."""
    kinds = {token.text[1:]: "" for token in tokens if token.kind == "variable"}
    kinds |= {
        b.text[1:]: "entity" for a, b in pairwise(tokens) if a.text == "kg:name" and b.kind == "variable"
    }
    declared = {parameter.name: parameter.kind for parameter in query.parameters}
    kinds = declared or kinds
    for name in values:
        if name not in kinds:
            close = get_close_matches(name, kinds, 1)
            hint = f"Did you mean {close[0]}?" if close else f"It has: {', '.join(kinds) or 'none'}."
            raise QueryError(f"The query has no parameter or variable called {name!r}. {hint}")
    return {name: _terms(store, name, kinds[name], value, prefixes) for name, value in values.items()}
