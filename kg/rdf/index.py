"""The Oxigraph store that answers queries: on disk for a built graph, in memory for bare Turtle."""

from pathlib import Path

from pyoxigraph import RdfFormat, Store

from kg.errors import InputError, LibraryError, NoGraphError
from kg.rdf.namespaces import EVIDENCE_FILE, GRAPH_FILE, TURTLE_FILES


def build_index(turtle_folder: Path, index_folder: Path) -> None:
    """Load both Turtle files into a new store. It is closed on return, and never written again."""
    store = Store(index_folder)
    for name in TURTLE_FILES:
        # Lenient skips checking each IRI, which was done when the files were written.
        store.bulk_load(path=turtle_folder / name, format=RdfFormat.TURTLE, lenient=True)
    store.flush()


def open_store(source: Path) -> Store:
    """An index folder, a folder with the Turtle files, or one Turtle file.

    A file called `graph.ttl` brings the `evidence.ttl` beside it along.
    """
    if source.is_dir() and not (source / GRAPH_FILE).exists():
        try:
            return Store.read_only(str(source))
        except (OSError, RuntimeError) as error:
            raise LibraryError(
                f"The index in {source} cannot be read. Run `kg build` to remake it."
            ) from error
    main = source / GRAPH_FILE if source.is_dir() else source
    if not main.is_file():
        raise NoGraphError(f"There is no graph at {source}. Run `kg build` or `kg demo` first.")
    evidence = main.with_name(EVIDENCE_FILE)
    store = Store()
    for path in (main, evidence) if main.name == GRAPH_FILE and evidence.is_file() else (main,):
        try:
            store.bulk_load(path=path, format=RdfFormat.TURTLE, base_iri=path.resolve().as_uri())
        except SyntaxError as error:
            raise InputError(f"{path} is not valid Turtle: {error.msg}") from error
    return store
