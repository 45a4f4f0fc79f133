"""From papers and their extractions to the files of a generation."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from queue import SimpleQueue

from kg.api.report import Progress
from kg.filenames import EVIDENCE_TURTLE, GRAPH_TURTLE, PAGE
from kg.folder.generation import INDEX, POSITIONS, RECORDS, VECTORS, write_snapshots
from kg.link import Corrections, link
from kg.rdf import TurtleWriter, load_index
from kg.records import Extraction, KnowledgeGraph, Paper, Positions, Settings
from kg.relate import lay_out, relate
from kg.web import write_explorer

#: With fewer of the papers on it than this, the old map says too little about where the new ones belong.
LEAST_SHARE_PLACED = 0.5


def derive_files(
    staging: Path,
    papers: Sequence[Paper],
    extractions: Mapping[str, Extraction],
    *,
    corrections: Corrections,
    settings: Settings,
    model_version: str,
    positions: Positions,
    progress: Progress,
) -> tuple[KnowledgeGraph, Positions]:
    """Write everything that a generation holds into `staging`."""
    progress("Linking", 0, None)
    vectors = {id: extraction.vector for id, extraction in extractions.items()}
    graph = link(papers, extractions, corrections=corrections, min_confidence=settings.min_confidence)
    progress("Writing Turtle", 0, None)
    turtle = TurtleWriter(graph, settings, staging, model_version=model_version)
    with _indexing(staging / INDEX) as index:
        index(turtle.write(EVIDENCE_TURTLE))
        index(turtle.write(GRAPH_TURTLE))
        progress("Relating papers", 0, None)
        graph = relate(graph, vectors)
        index(relations := turtle.relations(graph))
        index(None)
        progress("Drawing the map", 0, None)
        positions = lay_out(graph, vectors, _still_placed(papers, positions))
        progress("Writing the page", 0, None)
        write_explorer(graph, positions, settings, staging / PAGE)
        write_snapshots(staging, {RECORDS: graph, VECTORS: vectors, POSITIONS: positions})
        progress("Indexing", 0, None)
    turtle.complete(relations)
    return graph, positions


@contextmanager
def _indexing(folder: Path) -> Iterator[Callable[[Path | bytes | None], None]]:
    """Gives a function that takes Turtle for the index, or None after the last. Leaving waits for the index.

    Oxigraph lets go of the interpreter while it loads, so on a second core this costs little time.
    """
    documents: SimpleQueue[Path | bytes | None] = SimpleQueue()
    with ThreadPoolExecutor(1) as beside:
        loading = beside.submit(load_index, folder, iter(documents.get, None))
        try:
            yield documents.put
        finally:
            documents.put(None)
        loading.result()


def _still_placed(papers: Sequence[Paper], positions: Positions) -> Positions | None:
    """Where the papers were, under whichever of their ids; None if the map is better drawn afresh."""
    placed = {
        paper.id: positions[id] for paper in papers for id in (*paper.other_ids, paper.id) if id in positions
    }
    return placed if placed and len(placed) >= LEAST_SHARE_PLACED * len(papers) else None
