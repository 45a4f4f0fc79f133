"""What a query gives: rows, a truth value or triples, in Python values or any standard format."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

import pyoxigraph as ox

from kg.errors import QueryError
from kg.rdf.namespaces import PREFIXES

if TYPE_CHECKING:
    import pandas

#: CONSTRUCT and DESCRIBE both give a graph.
Form = Literal["select", "ask", "graph"]
Value = str | int | float | bool | None

RESULT_FORMATS = {
    "json": ox.QueryResultsFormat.JSON,
    "xml": ox.QueryResultsFormat.XML,
    "csv": ox.QueryResultsFormat.CSV,
    "tsv": ox.QueryResultsFormat.TSV,
}
GRAPH_FORMATS = {
    "turtle": ox.RdfFormat.TURTLE,
    "ntriples": ox.RdfFormat.N_TRIPLES,
    "xml": ox.RdfFormat.RDF_XML,
    "json": ox.RdfFormat.JSON_LD,
}
_GRAPH_COLUMNS = ("subject", "predicate", "object")
_CONVERTERS: dict[str, Any] = {
    PREFIXES["xsd"] + name: convert
    for names, convert in [
        (("integer", "int", "long"), int),
        (("decimal", "double", "float"), float),
        (("boolean",), lambda text: text in ("true", "1")),
    ]
    for name in names
}


def python_value(term: Any) -> Value:
    """A number or truth value as such, an IRI or text as a string, and None where nothing is bound."""
    if isinstance(term, ox.Literal):
        try:
            return _CONVERTERS.get(term.datatype.value, str)(term.value)
        except ValueError:
            return term.value
    if isinstance(term, ox.NamedNode):
        return term.value
    return None if term is None else str(term)


@dataclass(frozen=True)
class QueryResult:
    """Iterating gives a dict for each row. A graph's rows are its triples; `bool()` answers an ASK."""

    form: Form
    #: SPARQL results in JSON or, for a graph, N-Triples: as the worker process sent them.
    data: bytes = field(repr=False)
    #: For writing IRIs short.
    prefixes: Mapping[str, str] = field(default_factory=dict, repr=False)
    #: Remarks on the query, such as a term that the ontology lacks.
    warnings: tuple[str, ...] = ()

    def _parse(self) -> Any:
        if self.form == "graph":
            return ox.parse(self.data, ox.RdfFormat.N_TRIPLES, lenient=True)
        return ox.parse_query_results(self.data, ox.QueryResultsFormat.JSON)

    @cached_property
    def variables(self) -> tuple[str, ...]:
        """The names of the columns."""
        if self.form == "select":
            return tuple(variable.value for variable in self._parse().variables)
        return _GRAPH_COLUMNS if self.form == "graph" else ("answer",)

    def terms(self) -> Iterator[tuple[Any, ...]]:
        """Each row as pyoxigraph terms, with None where a variable is unbound."""
        if self.form == "ask":
            return iter([(ox.Literal(bool(self._parse())),)])
        return (tuple(row)[: len(self.variables)] for row in self._parse())

    @cached_property
    def rows(self) -> list[tuple[Value, ...]]:
        """Each row as Python values."""
        return [tuple(map(python_value, row)) for row in self.terms()]

    def __iter__(self) -> Iterator[dict[str, Value]]:
        return (dict(zip(self.variables, row, strict=True)) for row in self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, index: int) -> dict[str, Value]:
        return dict(zip(self.variables, self.rows[index], strict=True))

    def __bool__(self) -> bool:
        return bool(self._parse()) if self.form == "ask" else next(self.terms(), None) is not None

    def to_pandas(self) -> "pandas.DataFrame":
        """The rows as a DataFrame. Needs pandas."""
        import pandas

        return pandas.DataFrame(self.rows, columns=list(self.variables))

    def _repr_html_(self) -> str:
        from kg.query.table import html_table

        return html_table(self)

    def serialize(self, format: str) -> bytes:
        """Rows or a truth value as json, xml, csv or tsv; a graph as turtle, ntriples, xml or json."""
        if self.form == "graph" and format in GRAPH_FORMATS:
            return (
                ox.serialize(self._parse(), format=GRAPH_FORMATS[format], prefixes=dict(self.prefixes)) or b""
            )
        if self.form != "graph" and format in RESULT_FORMATS:
            return self.data if format == "json" else self._parse().serialize(format=RESULT_FORMATS[format])
        kind, formats = (
            ("CONSTRUCT or DESCRIBE", GRAPH_FORMATS)
            if self.form == "graph"
            else ("SELECT or ASK", RESULT_FORMATS)
        )
        raise QueryError(f"The result of {kind} cannot be written as {format}. Use {', '.join(formats)}.")
