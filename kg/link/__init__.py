"""From each paper's terms to one graph: one node a thing, a hierarchy, claims, lineage and corrections."""

from kg.link.corrections import CORRECTIONS_FILE, Corrections, corrections_template, read_corrections
from kg.link.graph import link
from kg.link.lookup import find_entities, link_draft

__all__ = [
    "CORRECTIONS_FILE",
    "Corrections",
    "corrections_template",
    "find_entities",
    "link",
    "link_draft",
    "read_corrections",
]
