"""Turn paper abstracts into a knowledge graph."""
