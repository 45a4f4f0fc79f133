"""Pages: the explorer for a whole graph, and a network around a few of its nodes."""

from kg.web.explorer import write_explorer

__all__ = ["write_explorer"]
