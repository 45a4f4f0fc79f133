"""Sixty well-known machine-learning papers to try things on.

Titles, years, venues, first authors and links are real. Each `abstract` is a model-written summary in
the style of one, not the authors' text, and each paper's `note` says so.
"""

from pathlib import Path

SAMPLE_PAPERS = Path(__file__).with_name("papers.jsonl")
