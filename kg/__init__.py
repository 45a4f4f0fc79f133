"""Turn paper abstracts into a knowledge graph."""

#: Where a graph is when nobody names its folder: in this environment variable, else in this folder.
GRAPH_VARIABLE = "KG_GRAPH"
DEFAULT_GRAPH = "exports/graph"
