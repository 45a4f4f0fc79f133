"""Write the explorer: one HTML file that needs no network."""

from html import escape
from pathlib import Path

from kg.records import KnowledgeGraph, Positions, Settings


def write_explorer(graph: KnowledgeGraph, positions: Positions, settings: Settings, path: Path) -> None:
    """Write the page for `graph` to `path`."""
    items = "".join(f"<li>{escape(paper.title)}</li>" for paper in graph.papers.values())
    head = '<meta charset="utf-8"><meta name="kg-served" content="no"><title>Papers</title>'
    path.write_text(f'<!doctype html><html lang="en">{head}<ul>{items}</ul></html>', encoding="utf-8")
