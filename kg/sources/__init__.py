"""Files, folders and rows to records. `formats/` has one file for each format."""

from kg.sources.detection import FORMATS
from kg.sources.reading import read_papers, read_rows
from kg.sources.source import Problem

__all__ = ["FORMATS", "Problem", "read_papers", "read_rows"]
