"""`kg.build`: adding papers to a graph, or making it."""

import logging
from collections.abc import Mapping
from typing import Literal

from msgspec.structs import replace

from kg.api.extracting import Run
from kg.api.graph import Graph
from kg.api.intake import Inputs, Intake, as_inputs
from kg.api.report import Progress, Report, no_progress
from kg.api.settings import checked_choices
from kg.api.updating import updating
from kg.errors import InputError
from kg.folder.layout import Folder, PathLike
from kg.library import Derived, admit


def build(
    inputs: Inputs | None = None,
    graph: PathLike | None = None,
    *,
    format: str | None = None,
    columns: Mapping[str, str] | None = None,
    strict: bool = False,
    base_iri: str | None = None,
    model: PathLike | None = None,
    min_confidence: float | Literal["default"] | None = None,
    abstracts: bool | None = None,
    relayout: bool = False,
    threads: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> Graph:
    """Add or update papers, rewrite the graph's files, and return the graph with its `report`.

    Args:
        inputs: Files, folders, dicts or a DataFrame. Without any, the graph is rebuilt from what it holds.
        graph: The graph's folder; by default `$KG_GRAPH`, else `exports/graph`.
        format: The files' format, where their content does not tell.
        columns: The column that holds each part of a paper, such as `{"abstract": "Summary"}`.
        strict: Fail on a broken record, instead of reporting it and taking the rest.
        base_iri, model, min_confidence, abstracts: Remembered by the graph. `None` leaves a setting as
            it is, and `"default"` goes back to the release's.
        relayout: Draw the map afresh, instead of keeping papers where they are.
        threads: For the model; by default all cores.
        scheduler: The address of a Dask scheduler whose workers run the model.
        progress: Called with the stage, the papers done, and their total if known.

    Raises:
        KgError: For every expected failure. The graph is then as it was.
    """
    if threads is not None and threads < 1:
        raise InputError(f"The number of threads must be at least 1, not {threads}.")
    folder, given = Folder(graph), as_inputs(inputs)
    if inputs is not None and not given:  # such as a pattern that matched no file, or a week without papers
        if not folder.library.exists():
            raise InputError("The inputs are empty. Give paths, dicts or a DataFrame with papers.")
        logging.getLogger("kg").warning("The inputs are empty, so no paper is added.")
    choices = checked_choices(base_iri, model, min_confidence, abstracts)
    run = Run(threads=threads, scheduler=scheduler, progress=progress or no_progress)
    with updating(folder, choices, run, create=bool(given)) as update:
        intake = Intake(update.library, update.stored, folder, format, columns, run.progress)
        for one in given:
            intake.take(one)
        if strict:
            intake.refuse_broken()
        intake.remember()
        report = update.apply(admit(update.stored, intake.entries), relayout=relayout)
        report = _with_reading(report, intake, update.papers if given else {})
    built = Graph(folder.name)
    built.report = report
    return built


def _with_reading(report: Report, intake: Intake, papers: Mapping[str, Derived]) -> Report:
    records = {entry.record for entry in intake.entries.values()}
    read = [paper for paper, sources in papers.values() if not records.isdisjoint(sources)]
    return replace(
        report,
        read=intake.count,
        duplicates=intake.count - len(read),
        title_only=sum(not paper.abstract for paper in read),
        untitled=sum(paper.title_is_made_up for paper in read),
        broken=intake.problems("broken"),
        passed_over=intake.problems("passed_over"),
    )
