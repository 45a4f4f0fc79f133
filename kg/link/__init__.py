"""From each paper's terms to one graph: one node a thing, a hierarchy, claims, lineage and corrections."""

from kg.link.corrections import Corrections, corrections_template, read_corrections
from kg.link.graph import link
from kg.link.lookup import find_entities, link_draft
from kg.link.subtopics import papers_about, subtopics_of

__all__ = [
    "Corrections",
    "corrections_template",
    "find_entities",
    "link",
    "link_draft",
    "papers_about",
    "read_corrections",
    "subtopics_of",
]
