"""GraphML and GEXF, with the map's positions and a colour for each theme."""

import colorsys
import math
import re
from pathlib import Path
from typing import Any

import networkx as nx
from networkx.readwrite.gexf import GEXFWriter

from kg.export.formats import Source
from kg.export.network import to_networkx

#: Gephi's units from one paper to the next, and the size of a paper, an author and a one-paper entity.
SPACING, PAPER_SIZE, SMALL_SIZE = 80.0, 10.0, 3.0
#: Only themes have colours, so that they stand out: papers without one, authors, entities.
GREYS = {"paper": (150, 150, 150), "author": (210, 210, 210)}
ENTITY_GREY = (90, 90, 90)
#: Turning the hue by this much each time keeps any number of colours apart.
HUE_STEP = (math.sqrt(5) - 1) / 2
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def write_graphml(source: Source, path: Path) -> None:
    with path.open("wb") as file:
        nx.write_graphml_xml(_drawn(source), file, named_key_ids=False)


def write_gexf(source: Source, path: Path) -> None:
    network = _drawn(source)
    for _, node in network.nodes(data=True):
        node["viz"] = {"size": node.pop("size"), "color": {part: node.pop(part) for part in "rgb"}}
        if "x" in node:
            node["viz"]["position"] = {"x": node.pop("x"), "y": node.pop("y"), "z": 0.0}
    for *_, edge in network.edges(data=True):
        edge["label"] = edge["relation"]
    writer = GEXFWriter(network)
    writer.xml.find("meta").attrib.clear()  # today's date, which would make each export differ
    with path.open("wb") as file:
        writer.write(file)


def _drawn(source: Source) -> nx.MultiDiGraph:
    """The network with Gephi's x, y, size, r, g and b, unique edge ids, and only text that XML can hold."""
    network = to_networkx(source.graph, source.positions, abstracts=source.settings.abstracts)
    themes = [theme.label for theme in source.graph.themes.values() if theme.parent is None]
    colours = {label: _colour(number) for number, label in enumerate(themes)}
    side = SPACING * math.sqrt(len(source.graph.papers))
    drawn = nx.MultiDiGraph()
    for id, node in network.nodes(data=True):
        colour = colours.get(node.get("theme")) or GREYS.get(node["kind"], ENTITY_GREY)
        size = PAPER_SIZE if node["kind"] == "paper" else SMALL_SIZE + math.sqrt(node.get("papers", 0))
        node.update(zip("rgb", colour, strict=True), size=round(size, 1))
        if "x" in node:  # Gephi's y points up, a page's down
            node.update(x=round((node["x"] - 0.5) * side, 2), y=round((0.5 - node["y"]) * side, 2))
        drawn.add_nodes_from(
            [(_for_xml(id), {_for_xml(name): _for_xml(value) for name, value in node.items()})]
        )
    for number, (start, end, edge) in enumerate(network.edges(data=True)):
        drawn.add_edge(_for_xml(start), _for_xml(end), number, **{k: _for_xml(v) for k, v in edge.items()})
    return drawn


def _colour(number: int) -> tuple[int, ...]:
    lightness = 0.42 if number % 2 else 0.58
    return tuple(round(255 * part) for part in colorsys.hls_to_rgb(number * HUE_STEP % 1, lightness, 0.65))


def _for_xml(value: Any) -> Any:
    """XML has no way to write a control character, so it is spelled out."""
    return _NOT_XML.sub(lambda found: ascii(found[0])[1:-1], value) if isinstance(value, str) else value
