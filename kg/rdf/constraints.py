"""The SHACL constraint components that `schema/shapes.ttl` uses (https://www.w3.org/TR/shacl/#core-components).

Each takes its parameter in the shapes and the data, and gives a test of one focus node's values.
"""

import re
from collections.abc import Callable, Set
from typing import Any

from pyoxigraph import Literal, NamedNode

from kg.rdf.namespaces import term
from kg.rdf.table import Node, TripleTable

SH = "http://www.w3.org/ns/shacl#"

Test = Callable[[Node, Set[Node]], bool]
Component = Callable[[Any, TripleTable, TripleTable], Test]

#: A literal whose text does not fit its datatype does not have that datatype.
_WELL_FORMED: dict[NamedNode, Callable[[str], object]] = {
    term("xsd:integer"): re.compile(r"[+-]?[0-9]+").fullmatch,
    term("xsd:string"): lambda text: True,
}
_NUMBERS = {term("xsd:integer"), term("xsd:decimal"), term("xsd:float"), term("xsd:double")}
_NODE_KINDS = {f"{SH}IRI": NamedNode}


def _each(holds: Callable[[Any], object]) -> Test:
    return lambda focus, values: all(map(holds, values))


def _number(value: Node) -> float:
    """NaN, which is within no bounds, for whatever is not a number."""
    try:
        return float(value.value if isinstance(value, Literal) and value.datatype in _NUMBERS else "nan")
    except ValueError:
        return float("nan")


def _datatype(datatype: NamedNode, shapes: TripleTable, data: TripleTable) -> Test:
    well_formed = _WELL_FORMED[datatype]
    return _each(
        lambda value: isinstance(value, Literal) and value.datatype == datatype and well_formed(value.value)
    )


def _count(compare: Callable[[int, int], bool]) -> Component:
    def component(parameter: Literal, shapes: TripleTable, data: TripleTable) -> Test:
        limit = int(parameter.value)
        return lambda focus, values: compare(len(values), limit)

    return component


def _pair(compare: Callable[[Set[Node], Set[Node]], bool]) -> Component:
    def component(other: NamedNode, shapes: TripleTable, data: TripleTable) -> Test:
        return lambda focus, values: compare(values, data.objects(focus, other))

    return component


#: By local name in the SHACL namespace.
COMPONENTS: dict[str, Component] = {
    "minCount": _count(lambda count, least: count >= least),
    "maxCount": _count(lambda count, most: count <= most),
    "equals": _pair(lambda values, others: values == others),
    "disjoint": _pair(lambda values, others: values.isdisjoint(others)),
    "datatype": _datatype,
    "hasValue": lambda wanted, shapes, data: lambda focus, values: wanted in values,
    "in": lambda members, shapes, data: _each(set(shapes.members(members)).__contains__),
    "class": lambda kind, shapes, data: _each(data.instances(kind).__contains__),
    "nodeKind": lambda kind, shapes, data: _each(lambda value: isinstance(value, _NODE_KINDS[kind.value])),
    "minLength": lambda least, shapes, data: _each(
        lambda value: isinstance(value, Literal | NamedNode) and len(value.value) >= int(least.value)
    ),
    "minInclusive": lambda least, shapes, data: _each(lambda value: _number(value) >= _number(least)),
    "maxInclusive": lambda most, shapes, data: _each(lambda value: _number(value) <= _number(most)),
}
