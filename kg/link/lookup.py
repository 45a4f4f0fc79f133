"""Finding a finished graph's entities by name."""

from kg.names import name_key
from kg.records import Edge, Entity, Extraction, KnowledgeGraph


def find_entities(graph: KnowledgeGraph, name: str) -> list[Entity]:
    """The entities with this id or name."""
    key = name_key(name)
    return [
        entity
        for entity in graph.entities.values()
        if entity.id == name or key in map(name_key, (entity.label, *entity.other_names))
    ]


def link_draft(
    graph: KnowledgeGraph, text: str, extraction: Extraction, *, min_confidence: float
) -> tuple[Edge, ...]:
    """Edges from a text that is not in the graph to the graph's entities. Their `paper` is empty."""
    return tuple(
        Edge(
            paper="",
            entity=entity.id,
            role=term.role,
            forms=term.forms,
            sentence=text[slice(*term.sentence)],
            confidence=term.confidence,
            mentions=term.mentions,
        )
        for term in extraction.terms
        if term.confidence >= min_confidence
        for entity in find_entities(graph, term.forms[0])[:1]
    )
