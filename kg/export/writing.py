"""Writing an export aside and switching it in, so that a failure leaves the old file as it was."""

import pkgutil
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from kg.errors import ExportError
from kg.export.formats import EXPORT_FORMATS, Source, format_for
from kg.filenames import TURTLE_FILES
from kg.records import KnowledgeGraph, Positions, Settings


def export(
    graph: KnowledgeGraph,
    format: str | None,
    path: str | Path,
    *,
    settings: Settings,
    turtle: Path,
    positions: Positions | None = None,
    papers: Iterable[str] | None = None,
    protected: Iterable[Path] = (),
) -> list[Path]:
    """Write the graph in a format, which `None` takes from the extension, and return the files written.

    `turtle` is the folder that holds graph.ttl and evidence.ttl. `papers` limits a table or BibTeX to these
    ids, in this order. Nothing is written over the Turtle, nor over or inside any path in `protected`.
    """
    path = Path(path)
    name = format_for(format, path)
    chosen = EXPORT_FORMATS[name]
    if papers is not None and not chosen.lists_papers:
        lists = ", ".join(known for known, other in EXPORT_FORMATS.items() if other.lists_papers)
        raise ExportError(f"The {name} export holds the whole graph. To choose papers, use one of: {lists}.")
    if chosen.files and path.exists() and not path.is_dir():
        raise ExportError(f"The {name} export is a folder, but {path} is a file. Choose another path.")
    named = [path / file for file in chosen.files] or [path]
    own = [*(turtle / file for file in TURTLE_FILES), *protected]
    targets = [_checked(target, own) for target in named]
    listed = tuple(graph.papers[id] for id in dict.fromkeys(graph.papers if papers is None else papers))
    source = Source(graph=graph, settings=settings, positions=positions, turtle=turtle, papers=listed)
    try:
        targets[0].parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".kg-export-", dir=targets[0].parent) as aside:
            drafts = [Path(aside, str(number)) for number in range(len(targets))]
            pkgutil.resolve_name(f"kg.export.{chosen.writer}")(source, *drafts)
            for draft, target in zip(drafts, targets, strict=True):
                draft.replace(target)
    except OSError as error:
        raise ExportError(f"Cannot write {path}: {error.strerror or error}.") from error
    return named


def _checked(target: Path, own: list[Path]) -> Path:
    """Where a file would really be written, if that is allowed."""
    real = target.resolve()
    if any(real.is_relative_to(path.resolve()) for path in own):
        raise ExportError(f"{target} belongs to the graph itself. Choose another path.")
    if target.exists() and not target.is_file():
        raise ExportError(f"{target} is not an ordinary file. Give the name of a file to write.")
    return real
