"""The whole of linking, step by step."""

from collections.abc import Mapping, Sequence
from operator import attrgetter

from msgspec.structs import replace

from kg.link.claims import find_claims
from kg.link.correcting import apply_corrections
from kg.link.corrections import Corrections
from kg.link.edges import make_edge
from kg.link.forms import NameReader
from kg.link.hierarchy import settle_hierarchy
from kg.link.labels import name_nodes
from kg.link.lineage import find_lineage, find_origin
from kg.link.merging import merge
from kg.link.nodes import Node
from kg.link.parents import find_parents
from kg.link.titles import make_up_title
from kg.link.usages import Usage, read_usages
from kg.link.vocabulary import packaged_vocabulary
from kg.records import Edge, Entity, Extraction, KnowledgeGraph, Lineage, Paper


def link(
    papers: Sequence[Paper],
    extractions: Mapping[str, Extraction],
    *,
    corrections: Corrections | None = None,
    min_confidence: float,
) -> KnowledgeGraph:
    """One graph from papers and what was extracted from each, whatever their order."""
    # The oldest paper's spelling gives an entity its id, so the usual addition of newer ones moves none.
    oldest_first = sorted(papers, key=lambda paper: (paper.year is None, paper.year, paper.id))
    vocabulary = packaged_vocabulary()
    reader = NameReader(vocabulary)
    usages = {p.id: read_usages(reader, p, extractions[p.id], min_confidence) for p in oldest_first}
    nodes = merge(usages, vocabulary)
    name_nodes(nodes)
    find_parents(nodes)
    if corrections and corrections.rules:
        apply_corrections(corrections, nodes, oldest_first, extractions)
    kept = settle_hierarchy(
        node for node in nodes if node.usages or (node.parents_set_at and not node.banned)
    )

    texts = {paper.id: paper.text for paper in papers}
    edges: dict[str, list[Edge]] = {paper: [] for paper in sorted(texts)}
    entities, lineage = {}, list[Lineage]()
    for node in sorted(kept, key=attrgetter("id")):
        own_edges = _edges_by_paper(node, texts)
        for paper_id, edge in own_edges.items():
            edges[paper_id].append(edge)
        origin = find_origin(node, own_edges)
        if origin and len(own_edges) > 1:
            lineage += find_lineage(node, origin, own_edges, usages)
        entities[node.id] = Entity(
            id=node.id,
            label=node.label,
            type=node.type,
            other_names=node.other_names,
            broader=tuple(sorted([parent.id for parent in node.parents])),
            generic=node.generic,
            introduced_in=origin.paper.id if origin else None,
        )

    titled, claims = {}, {}
    for paper in sorted(papers, key=attrgetter("id")):
        proposed = [span for edge in edges[paper.id] if edge.role == "proposes" for span in edge.mentions]
        claims[paper.id] = find_claims(paper, extractions[paper.id], proposed)
        if paper.title_is_made_up:
            paper = replace(paper, title=make_up_title(paper, edges[paper.id], nodes.by_id, claims[paper.id]))
        titled[paper.id] = paper
    return KnowledgeGraph(
        papers=titled,
        entities=entities,
        edges=tuple(edge for own in edges.values() for edge in own),
        claims=claims,
        lineage=tuple(sorted(lineage, key=attrgetter("paper", "origin", "entity"))),
    )


def _edges_by_paper(node: Node, texts: Mapping[str, str]) -> dict[str, Edge]:
    if len(node.usages) == 1:  # as most are
        paper_id = node.usages[0].paper.id
        return {paper_id: make_edge(node.id, node.usages, texts[paper_id])}
    by_paper: dict[str, list[Usage]] = {}
    for usage in node.usages:
        by_paper.setdefault(usage.paper.id, []).append(usage)
    return {paper: make_edge(node.id, usages, texts[paper]) for paper, usages in by_paper.items()}
