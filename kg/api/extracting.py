"""Running the model on the texts that it has not read yet, and saving its results as they come."""

import gc
import time
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from msgspec import Struct

from kg.api.report import Progress, no_progress
from kg.extract import extract
from kg.library import Library, digest
from kg.records import Extraction, Paper

#: The most work that a killed build loses. A commit costs a few milliseconds.
CHECKPOINT_SECONDS = 1.0


class Run(Struct, frozen=True, kw_only=True):
    """How a build runs. None of it changes the result, and none of it is remembered."""

    threads: int | None = None
    scheduler: str | None = None
    progress: Progress = no_progress


def text_digest(paper: Paper) -> str:
    return digest(paper.text.encode())


def extractions_for(
    papers: Iterable[Paper], library: Library, model: Path | None, version: str, run: Run
) -> tuple[dict[str, Extraction], int]:
    """Each paper's extraction by its id, and the number of texts that were new to the model."""
    keys = {paper.id: (text_digest(paper), paper) for paper in papers}
    papers_by_text = dict(keys.values())
    known = library.extractions(version, papers_by_text.keys())
    missing = {key: paper for key, paper in papers_by_text.items() if key not in known}
    if missing:
        known |= _extract_and_save(missing, library, model, version, run)
    return {id: known[key] for id, (key, _) in keys.items()}, len(missing)


def _extract_and_save(
    papers: Mapping[str, Paper], library: Library, model: Path | None, version: str, run: Run
) -> dict[str, Extraction]:
    done: dict[str, Extraction] = {}
    unsaved: dict[str, Extraction] = {}

    def save() -> None:
        library.add_extractions(version, unsaved)
        library.commit()
        unsaved.clear()

    run.progress("Extracting", 0, len(papers))
    saved_at = time.monotonic()
    try:
        results = _extractor((paper.text for paper in papers.values()), model, run)
        for key, extraction in zip(papers, results, strict=True):
            done[key] = unsaved[key] = extraction
            run.progress("Extracting", len(done), len(papers))
            if time.monotonic() - saved_at > CHECKPOINT_SECONDS:
                save()
                gc.collect(0)  # the collector is off during a build; this looks only at what is new
                saved_at = time.monotonic()
    finally:
        save()
    return done


def _extractor(texts: Iterable[str], model: Path | None, run: Run) -> Iterator[Extraction]:
    if run.scheduler is None:
        return extract(texts, model=model, threads=run.threads)
    from kg.cluster import extract_on_cluster

    return extract_on_cluster(texts, run.scheduler, model=model)
