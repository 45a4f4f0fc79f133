"""nodes.csv and edges.csv with the headers that `neo4j-admin database import` reads."""

import csv
import re
from pathlib import Path
from typing import Any

from kg.export.formats import Source
from kg.export.network import to_networkx
from kg.records import ENTITY_TYPES

TYPE_SUFFIXES = {str: "", int: ":long", float: ":double", bool: ":boolean"}

#: The cells that Neo4j requires, and the properties.
Row = tuple[list[str], dict[str, Any]]


def write_neo4j(source: Source, nodes: Path, edges: Path) -> None:
    network = to_networkx(source.graph, source.positions, abstracts=source.settings.abstracts)
    node_rows = [([id, _labels(node["kind"])], node) for id, node in network.nodes(data=True)]
    edge_rows = [
        ([a, b, _upper_snake(edge.pop("relation"))], edge) for a, b, edge in network.edges(data=True)
    ]
    _write(nodes, ["id:ID", ":LABEL"], node_rows)
    _write(edges, [":START_ID", ":END_ID", ":TYPE"], edge_rows)


def _write(path: Path, required: list[str], rows: list[Row]) -> None:
    types = {name: type(value) for _, properties in rows for name, value in properties.items()}
    headers: dict[str, str] = {}
    for name, kind in types.items():
        plain = re.sub(r"\W", "_", name)  # a colon or a brace in a header would be read as a type
        while plain in headers:
            plain += "_"
        headers[plain] = plain + TYPE_SUFFIXES[kind]
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow([*required, *headers.values()])
        writer.writerows(
            [*cells, *(_cell(properties.get(name)) for name in types)] for cells, properties in rows
        )


def _cell(value: Any) -> Any:
    return str(value).lower() if isinstance(value, bool) else value


def _labels(kind: str) -> str:
    return f"Entity;{kind.title()}" if kind in ENTITY_TYPES else kind.title()


def _upper_snake(relation: str) -> str:
    return re.sub("(?=[A-Z])", "_", relation).upper()
