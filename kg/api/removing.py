"""Taking papers out of a graph."""

from collections.abc import Iterable

from kg.api.extracting import Run
from kg.api.report import Progress, Report, no_progress
from kg.api.updating import updating
from kg.folder.generation import RECORDS
from kg.folder.layout import Folder
from kg.library.lookup import PaperFinder
from kg.records import KnowledgeGraph


def remove_papers(folder: Folder, references: Iterable[str], progress: Progress | None) -> Report:
    """Delete every record of the papers that go by these ids, DOIs, URLs or titles."""
    with updating(folder, {}, Run(progress=progress or no_progress)) as update:
        papers = update.papers_before
        # Only the linked graph knows the titles that were made up.
        shown = update.current.load(RECORDS, KnowledgeGraph) if update.current else None
        finder = PaperFinder(
            shown.papers.get(id, paper) if shown else paper for id, (paper, _) in papers.items()
        )
        gone = {record for reference in references for record in papers[finder.find(reference).id].records}
        return update.apply({key: entry for key, entry in update.stored.items() if entry.record not in gone})
