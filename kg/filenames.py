"""Where a graph is by default, and the files in its folder that users see."""

import os

GRAPH_VARIABLE, DEFAULT_GRAPH = "KG_GRAPH", "exports/graph"

GRAPH_TURTLE, EVIDENCE_TURTLE, PAGE = "graph.ttl", "evidence.ttl", "index.html"
TURTLE_FILES = (GRAPH_TURTLE, EVIDENCE_TURTLE)
#: What every build writes. A folder with all of them is a graph.
PUBLIC_FILES = (*TURTLE_FILES, PAGE)
CORRECTIONS_FILE = "corrections.toml"


def default_graph() -> str:
    """The graph's folder when nobody names one."""
    return os.environ.get(GRAPH_VARIABLE) or DEFAULT_GRAPH
