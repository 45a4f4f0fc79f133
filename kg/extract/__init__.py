"""One pass over each paper's text: its terms with types and roles, its sentences and its vector."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from kg.extract.model_folder import CONFIDENCE_FLOOR, MODEL_FILES, model_version
from kg.records import Extraction

__all__ = ["CONFIDENCE_FLOOR", "MODEL_FILES", "extract", "model_version"]


def extract(
    texts: Iterable[str], *, model: Path | None = None, threads: int | None = None
) -> Iterator[Extraction]:
    """Extractions of `Paper.text`s, lazily and in order, on `threads` threads (default: all cores)."""
    from kg.extract.pipeline import run_pipeline

    return run_pipeline(texts, model, threads)
