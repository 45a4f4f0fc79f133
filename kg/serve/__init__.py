"""A read-only HTTP server for one graph: the SPARQL 1.1 Protocol, the explorer and what its page asks for."""

from kg.serve.server import Server

__all__ = ["Server"]
