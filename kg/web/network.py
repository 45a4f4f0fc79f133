"""A stand-alone pyvis network around a few papers or entities, for a file or a notebook."""

from collections.abc import Iterable
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from kg.records import KnowledgeGraph, Settings
from kg.web.bundle import WEB, bundle
from kg.web.neighbourhood import Neighbourhood, neighbourhood

if TYPE_CHECKING:
    import pyvis.network

STYLES = ("tokens", "base", "entities", "network")
NOTEBOOK_HEIGHT = 640


class Network(Struct, frozen=True):
    """A page that needs no network. As the last value of a Jupyter cell it shows inline."""

    html: str
    #: How many papers and entities it draws.
    papers: int
    entities: int

    def save(self, path: str | Path) -> None:
        """Write the page."""
        Path(path).write_bytes(self.html.encode())

    def _repr_html_(self) -> str:
        size = f'width="100%" height="{NOTEBOOK_HEIGHT}" style="border: 0"'
        return (
            f'<iframe title="Network" sandbox="allow-scripts" {size} srcdoc="{escape(self.html)}"></iframe>'
        )

    def __repr__(self) -> str:
        return f"<Network of {self.papers} papers and {self.entities} entities>"


def _add_nodes(
    net: "pyvis.network.Network", graph: KnowledgeGraph, near: Neighbourhood, ids: list[str]
) -> None:
    """`lines` is what the page says about a node when it is pointed at."""
    for paper in (graph.papers[id] for id in near.papers):
        made_up = paper.title_is_made_up
        authors = ", ".join(author.name for author in paper.authors)
        lines = [paper.title, "Made-up title" * made_up, authors, f"{paper.venue} {paper.year or ''}".strip()]
        label = "≈ " * made_up + paper.title
        net.add_node(f"paper:{paper.id}", label, kind="paper", focus=paper.id in ids, lines=lines)
    for entity in (graph.entities[id] for id in near.entities):
        lines = [entity.label, entity.type.capitalize(), " · ".join(entity.other_names)]
        net.add_node(
            f"entity:{entity.id}", entity.label, kind=entity.type, focus=entity.id in ids, lines=lines
        )


def _add_edges(net: "pyvis.network.Network", graph: KnowledgeGraph, near: Neighbourhood, quote: bool) -> None:
    def add(source: str, target: str, label: str, *lines: str) -> None:
        net.add_edge(source, target, id=f"edge:{len(net.edges)}", label=label, lines=lines)

    for edge in near.edges:
        claim = f"{edge.role.capitalize()} {graph.entities[edge.entity].label}"
        sentence = f"“{edge.sentence}”" if quote and edge.sentence else ""
        add(
            f"paper:{edge.paper}",
            f"entity:{edge.entity}",
            edge.role,
            claim,
            graph.papers[edge.paper].title,
            sentence,
        )
    for narrower, broader in near.kinds:
        add(f"entity:{narrower}", f"entity:{broader}", "kind of")
    for paper, other in near.related:
        add(f"paper:{paper}", f"paper:{other}", "related")


def network_around(graph: KnowledgeGraph, ids: Iterable[str], settings: Settings) -> Network:
    """The network around the papers and entities with these ids. Raises NotFoundError for an unknown one."""
    import pyvis.network  # it brings IPython and networkx with it, which the explorer has no use for

    ids = list(dict.fromkeys(ids))
    near = neighbourhood(graph, ids)
    names = [graph.papers[id].title if id in graph.papers else graph.entities[id].label for id in ids]
    net = pyvis.network.Network(directed=True, heading="Around " + " · ".join(names))
    _add_nodes(net, graph, near, ids)
    _add_edges(net, graph, near, quote=settings.abstracts)
    # pyvis's own template loads a style sheet from the web, and puts titles into the page as HTML.
    net.set_template_dir(str(WEB / "pages"), "network.html")
    net.templateEnv.globals.update(bundle("standalone.js", STYLES), near=near)
    return Network(net.generate_html(), len(near.papers), len(near.entities))
