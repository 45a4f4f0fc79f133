"""Pages: the explorer for a whole graph, and a network around a few of its nodes."""

from kg.web.explorer import write_explorer
from kg.web.network import Network, network_around

__all__ = ["Network", "network_around", "write_explorer"]
