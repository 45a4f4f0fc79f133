"""Checks, binds and evaluates one query. It runs in a worker process, where it can be killed."""

from collections.abc import Iterator, Mapping
from io import BytesIO
from typing import Any, cast

import pyoxigraph as ox

from kg.errors import QueryError
from kg.query import hints
from kg.query.binding import bind, values_blocks
from kg.query.guard import refuse_unsafe
from kg.query.packaged import Query
from kg.query.parameters import ParameterValue, resolve
from kg.query.result import Form, QueryResult
from kg.query.syntax import syntax_error
from kg.query.tokens import Token, declared_prefixes, tokenize
from kg.rdf.iris import NODE_KINDS
from kg.rdf.namespaces import PREFIXES, term

#: Holds every triple of some 5,000 papers, and leaves the caller room to parse what it gets.
MAX_RESULT_BYTES = 256 * 2**20


class _CappedBuffer(BytesIO):
    def write(self, data: Any) -> int:
        if self.tell() + len(data) > MAX_RESULT_BYTES:
            raise QueryError(
                f"The result is larger than {MAX_RESULT_BYTES >> 20} MB. Add a LIMIT, or use `kg export`."
            )
        return super().write(data)


def _graph_prefixes(store: ox.Store) -> dict[str, str]:
    """The fixed prefixes, with `paper:`, `entity:` and the others under this graph's base."""
    bases = [
        cast(ox.Literal, quad.object).value
        for quad in store.quads_for_pattern(None, term("void:uriSpace"), None)
    ]
    try:
        return PREFIXES | {kind: ox.NamedNode(f"{min(bases)}{kind}/").value for kind in NODE_KINDS}
    except ValueError:  # Turtle from elsewhere
        return dict(PREFIXES)


def _examples_used(query: Query, tokens: list[Token], given: Mapping[str, ParameterValue]) -> Iterator[str]:
    examples = {block.name: block.content for block in values_blocks(query.text, tokens)}
    for parameter in query.parameters:
        if parameter.required and parameter.name not in given and parameter.name in examples:
            name = parameter.name
            yield f"No {name} was given, so this is the example, {examples[name]}. Choose with -p {name}=…"


def _serialized(answer: Any) -> tuple[Form, bytes]:
    buffer = _CappedBuffer()
    if isinstance(answer, ox.QueryTriples):
        answer.serialize(buffer, ox.RdfFormat.N_TRIPLES)
        return "graph", buffer.getvalue()
    answer.serialize(buffer, ox.QueryResultsFormat.JSON)
    return "ask" if isinstance(answer, ox.QueryBoolean) else "select", buffer.getvalue()


def evaluate(store: ox.Store, query: Query, parameters: Mapping[str, ParameterValue]) -> QueryResult:
    """The whole result, or a QueryError or NotFoundError."""
    prefixes = _graph_prefixes(store)
    tokens = tokenize(query.text)
    in_scope = prefixes | declared_prefixes(tokens)
    refuse_unsafe(query.text, prefixes)
    bound = bind(query.text, tokens, resolve(store, query, tokens, parameters, in_scope))
    if parameters:
        refuse_unsafe(bound.text, prefixes)  # what runs is what was checked
    try:
        answer = store.query(bound.text, prefixes=prefixes, custom_functions=bound.functions)
        form, data = _serialized(answer)
    except SyntaxError as error:
        raise _explained(query.text, error, prefixes, has_parameters=bool(parameters)) from None
    except RuntimeError as error:
        raise QueryError(f"The query cannot be evaluated: {error}.") from None
    warnings = (
        *_examples_used(query, tokens, parameters),
        *hints.unknown_terms(store, tokens, in_scope),
        *hints.unknown_names(store, tokens),
    )
    return QueryResult(form, data, prefixes, warnings)


def _explained(
    text: str, error: SyntaxError, prefixes: dict[str, str], *, has_parameters: bool
) -> QueryError:
    """Places the error in the text that the user wrote, not in the one with the bindings."""
    if not has_parameters:
        return syntax_error(text, error, prefixes)
    try:
        ox.Store().query(text, prefixes=prefixes)
    except SyntaxError as own_error:
        return syntax_error(text, own_error, prefixes)
    return QueryError(
        "The parameters cannot be bound here. Put `VALUES ?name { … }` for each inside WHERE { … }."
    )
