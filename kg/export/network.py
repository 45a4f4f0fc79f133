"""The graph as a networkx property graph: what GraphML, GEXF and the Neo4j files are written from."""

import math
from collections import Counter, defaultdict
from typing import TYPE_CHECKING, Any

from kg.export.columns import SEPARATOR, own_columns, theme_labels
from kg.records import KnowledgeGraph, Positions

if TYPE_CHECKING:
    import networkx as nx

#: Nodes that would share a place spiral out from it, in steps of this share of the map.
SPIRAL_STEP = 0.002
GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


def to_networkx(
    graph: KnowledgeGraph, positions: Positions | None = None, *, abstracts: bool = True
) -> "nx.MultiDiGraph":
    """Nodes `paper/…`, `entity/…` and `author/…` with a `kind` and a `label`; edges keyed by `relation`.

    What is not known is left out, never `None`. `abstracts=False` leaves out abstracts and their sentences.
    """
    import networkx as nx

    network = nx.MultiDiGraph()
    _add_papers(network, graph, abstracts)
    _add_entities(network, graph, abstracts)
    for paper in graph.papers.values():
        for rank, author in enumerate(paper.authors, start=1):
            node = f"author/{author.identifier or author.name}"
            network.add_node(node, **_known(kind="author", label=author.name, url=author.identifier))
            _link(network, f"paper/{paper.id}", node, "creator", rank=rank)
    for id, neighbours in graph.related.items():
        for rank, near in enumerate(neighbours, start=1):
            shared = SEPARATOR.join(graph.entities[entity].label for entity in near.shared)
            ends = f"paper/{id}", f"paper/{near.paper}"
            _link(network, *ends, "relatedTo", score=near.score, rank=rank, shared=shared)
    through = defaultdict(list)
    for step in graph.lineage:
        through[f"paper/{step.paper}", f"paper/{step.origin}"].append(graph.entities[step.entity].label)
    for ends, labels in through.items():
        _link(network, *ends, "buildsOn", shared=SEPARATOR.join(labels))
    if positions:
        _place(network, positions)
    return network


def _add_papers(network: "nx.MultiDiGraph", graph: KnowledgeGraph, abstracts: bool) -> None:
    themes, subthemes = theme_labels(graph), theme_labels(graph, subthemes=True)
    for id, paper in graph.papers.items():
        facts = _known(
            kind="paper",
            label=paper.title,
            identifier=id,
            abstract=paper.abstract if abstracts else "",
            authors=SEPARATOR.join(author.name for author in paper.authors),
            year=paper.year,
            venue=paper.venue,
            url=paper.url,
            doi=paper.doi,
            code=" ".join(paper.code_urls),
            theme=themes.get(id),
            subtheme=subthemes.get(id),
        )
        network.add_node(f"paper/{id}", **facts)
    for name, column in own_columns(graph.papers.values()).items():
        for id, value in column.items():
            network.nodes[f"paper/{id}"][f"field_{name}"] = value


def _add_entities(network: "nx.MultiDiGraph", graph: KnowledgeGraph, abstracts: bool) -> None:
    papers = Counter(edge.entity for edge in graph.edges)
    for id, entity in graph.entities.items():
        names = SEPARATOR.join(entity.other_names)
        facts = _known(kind=entity.type, label=entity.label, other_names=names, generic=entity.generic)
        network.add_node(f"entity/{id}", **facts, papers=papers[id])
    for edge in graph.edges:
        ends = f"paper/{edge.paper}", f"entity/{edge.entity}"
        sentence = edge.sentence if abstracts else ""
        _link(network, *ends, edge.role, confidence=round(float(edge.confidence), 3), sentence=sentence)
    for id, entity in graph.entities.items():
        for above in entity.broader:
            _link(network, f"entity/{id}", f"entity/{above}", "broader")
        if entity.introduced_in:
            _link(network, f"entity/{id}", f"paper/{entity.introduced_in}", "introducedIn")


def _place(network: "nx.MultiDiGraph", positions: Positions) -> None:
    """Papers stand where they do on the map, and every other node amid the nodes that point to it."""
    places = {f"paper/{id}": at for id, at in positions.items() if f"paper/{id}" in network}
    taken = Counter(places.values())
    waiting = [node for node in network if node not in places]
    while waiting:
        ready = [node for node in waiting if any(other in places for other in network.pred[node])]
        for node in ready or waiting:
            around = [places[other] for other in network.pred[node] if other in places] or [(0.5, 0.5)]
            x, y = (round(sum(axis) / len(around), 5) for axis in zip(*around, strict=True))
            radius, angle = SPIRAL_STEP * math.sqrt(taken[x, y]), GOLDEN_ANGLE * taken[x, y]
            taken[x, y] += 1
            places[node] = round(x + radius * math.cos(angle), 5), round(y + radius * math.sin(angle), 5)
        waiting = [node for node in waiting if node not in places]
    for node, (x, y) in places.items():
        network.nodes[node].update(x=float(x), y=float(y))


def _link(network: "nx.MultiDiGraph", source: str, target: str, relation: str, **facts: Any) -> None:
    network.add_edge(source, target, key=relation, relation=relation, **_known(**facts))


def _known(**facts: Any) -> dict[str, Any]:
    return {name: value for name, value in facts.items() if value not in (None, "")}
