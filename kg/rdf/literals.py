"""Python values as RDF terms, in the forms that Turtle writes bare: 2024, 6.5, true."""

import math
from decimal import Decimal

from pyoxigraph import Literal, NamedNode

from kg.rdf.iris import url_as_iri
from kg.rdf.namespaces import term
from kg.records import FieldValue

#: SPARQL engines need keep only 18 digits of an xsd:decimal; longer numbers are written as doubles.
DECIMAL_DIGITS = 18


def literal(value: FieldValue) -> Literal:
    """A plain literal for text, and a typed one for a number or a truth value.

    >>> literal(6.5).datatype == term("xsd:decimal"), literal(1e300).datatype == term("xsd:double")
    (True, True)
    """
    if not isinstance(value, float):
        return Literal(value)
    if math.isnan(value):
        return Literal("NaN", datatype=term("xsd:double"))
    if math.isinf(value):
        return Literal("INF" if value > 0 else "-INF", datatype=term("xsd:double"))
    digits = format(Decimal(repr(value)), "f")
    if len(digits) <= DECIMAL_DIGITS:
        return Literal(digits if "." in digits else digits + ".0", datatype=term("xsd:decimal"))
    return Literal(repr(value), datatype=term("xsd:double"))


def link(url: str) -> NamedNode | Literal:
    """A URL as an IRI. One that cannot be an IRI is kept as text, so it is not lost."""
    iri = url_as_iri(url)
    return NamedNode(iri) if iri else Literal(url)
