"""The whole of linking, step by step."""

import re
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from kg.link.corrections import Corrections
from kg.names import name_key, name_words
from kg.records import Claims, Edge, Entity, Extraction, KnowledgeGraph, Paper


def link(
    papers: Sequence[Paper],
    extractions: Mapping[str, Extraction],
    *,
    corrections: Corrections | None = None,
    min_confidence: float,
) -> KnowledgeGraph:
    """One graph from papers and what was extracted from each."""
    banned = (corrections or Corrections()).banned
    titled, claims = {}, {}
    entities: dict[str, Entity] = {}
    edges: dict[tuple[str, str], Edge] = {}
    for paper in sorted(papers, key=lambda paper: paper.id):
        text, found = paper.text, extractions[paper.id]
        for term in found.terms:
            name = term.forms[0]
            if term.confidence >= min_confidence and name_key(name) not in banned:
                slug = re.sub(r"[^a-z0-9]+", "-", " ".join(name_words(name))).strip("-") or "entity"
                entity = entities.setdefault(
                    slug, Entity(id=slug, label=name, type=term.type, other_names=term.forms[1:])
                )
                edges[paper.id, entity.id] = Edge(
                    paper=paper.id,
                    entity=entity.id,
                    role=term.role,
                    forms=term.forms,
                    sentence=text[slice(*term.sentence)],
                    confidence=term.confidence,
                    mentions=term.mentions,
                )
        sentences = (text[start:end] for start, end in found.sentences)
        claims[paper.id] = Claims(next((s for s in sentences if "we propose" in s.lower()), ""))
        made_up = " ".join(paper.abstract.split()[:8])
        titled[paper.id] = replace(paper, title=made_up) if paper.title_is_made_up else paper
    return KnowledgeGraph(
        papers=titled,
        entities=dict(sorted(entities.items())),
        edges=tuple(edges[key] for key in sorted(edges)),
        claims=claims,
    )
