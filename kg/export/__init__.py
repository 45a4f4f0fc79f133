"""The graph in other tools' formats: RDF, networks, tables and BibTeX."""

from kg.export.bibtex import to_bibtex
from kg.export.formats import EXPORT_FORMATS, format_for
from kg.export.network import to_networkx
from kg.export.writing import export

__all__ = ["EXPORT_FORMATS", "export", "format_for", "to_bibtex", "to_networkx"]
