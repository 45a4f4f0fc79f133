"""One cleaning step for every source: plain one-line text, and identifiers in one spelling."""

from kg.clean.record import clean_record
from kg.clean.text import clean_text

__all__ = ["clean_record", "clean_text"]
