"""Terms and statements as Turtle text.

Writing the text directly is several times faster than handing a serialiser an object for each triple,
and it lets each subject stand in a paragraph of its own.
"""

import math
import re
from collections.abc import Iterable, Mapping
from decimal import Decimal

from msgspec.json import encode

from kg.rdf.iris import url_as_iri
from kg.records import FieldValue

#: What is said about one subject: each property with its values, all as Turtle. Empty ones are left out.
Description = Iterable[tuple[str, Iterable[str]]]

#: SPARQL engines need keep only 18 digits of an xsd:decimal; longer numbers are written as doubles.
DECIMAL_DIGITS = 18
# Only names that every Turtle parser reads without escapes are shortened.
_PLAIN_NAME = re.compile(r"[A-Za-z0-9_](?:[A-Za-z0-9_.:-]*[A-Za-z0-9_-])?")


def text(value: str) -> str:
    r"""A plain literal. Every JSON string that keeps its non-ASCII characters is a Turtle string too.

    >>> print(text('a "b"\n'))
    "a \"b\"\n"
    """
    return encode(value).decode()


def texts(*values: str) -> list[str]:
    """Each text once, and none for an empty one."""
    return [text(value) for value in dict.fromkeys(values) if value]


def literal(value: FieldValue) -> str:
    """Text, a truth value or a number.

    >>> literal(2024), literal(6.5), literal(1e300), literal(True)
    ('2024', '6.5', '1e+300', 'true')
    """
    if not isinstance(value, float):
        return text(value) if isinstance(value, str) else str(value).lower()
    if not math.isfinite(value):
        return f'"{"NaN" if math.isnan(value) else repr(value).upper()}"^^xsd:double'
    digits = format(Decimal(repr(value)), "f")
    if len(digits) <= DECIMAL_DIGITS:
        return digits if "." in digits else digits + ".0"
    return repr(value) if "e" in repr(value) else f"{value!r}e0"


def link(url: str) -> str:
    """A URL as an IRI. One that cannot be an IRI is kept as text, so it is not lost."""
    iri = url_as_iri(url)
    return f"<{iri}>" if iri else text(url)


def node(iri: str, prefix: str, prefixes: Mapping[str, str]) -> str:
    """A valid IRI, under the prefix if it can be."""
    local = iri.removeprefix(prefixes[prefix])
    return f"{prefix}:{local}" if local != iri and _PLAIN_NAME.fullmatch(local) else f"<{iri}>"


def declarations(prefixes: Mapping[str, str]) -> str:
    return "".join(f"@prefix {prefix}: <{iri}> .\n" for prefix, iri in prefixes.items())


def paragraph(subject: str, description: Description) -> str:
    """All the triples of one subject."""
    lines = [f"{name} {objects}" for name, values in description if (objects := ", ".join(values))]
    return f"\n{subject} " + " ;\n    ".join(lines) + " .\n"
