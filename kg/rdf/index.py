"""The Oxigraph store that answers queries: on disk for a built graph, in memory for bare Turtle."""

from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from pyoxigraph import RdfFormat, Store, parse

from kg.errors import InputError, LibraryError, NoGraphError
from kg.filenames import EVIDENCE_TURTLE, GRAPH_TURTLE, TURTLE_FILES

#: Bytes. Files load side by side to use every core, but from some 6,000 papers memory matters more.
LOADED_ALONE_FROM = 32 * 2**20
#: Left to itself, Oxigraph holds a million triples at a time, which takes about a gigabyte.
TRIPLES_AT_A_TIME = 250_000


def build_index(turtle_folder: Path, index_folder: Path) -> None:
    """Load both Turtle files into a new store."""
    load_index(index_folder, (turtle_folder / name for name in TURTLE_FILES))


def load_index(folder: Path, documents: Iterable[Path | bytes]) -> None:
    """Load Turtle into a new store, as it comes. The store is closed on return, and never written again."""
    from concurrent.futures import ThreadPoolExecutor  # 15 ms that a query need not pay

    store, loads = Store(folder), []
    with ThreadPoolExecutor() as pool:
        for document in documents:
            content, path = (None, document) if isinstance(document, Path) else (document, None)
            # Lenient skips checking each IRI, which was done when the Turtle was written.
            if path and path.stat().st_size > LOADED_ALONE_FROM:
                triples = parse(path=path, format=RdfFormat.TURTLE, lenient=True)
                while batch := list(islice(triples, TRIPLES_AT_A_TIME)):
                    store.bulk_extend(batch)
            else:
                loads.append(pool.submit(store.bulk_load, content, RdfFormat.TURTLE, path=path, lenient=True))
    for load in loads:
        load.result()
    store.flush()
    store.optimize()  # each load leaves files of its own, and merging them halves the time of a query


def open_store(source: Path) -> Store:
    """An index folder, a folder with the Turtle files, or one Turtle file.

    A file called `graph.ttl` brings the `evidence.ttl` beside it along.
    """
    if source.is_dir() and not (source / GRAPH_TURTLE).exists():
        try:
            return Store.read_only(str(source))
        except (OSError, RuntimeError) as error:
            raise LibraryError(
                f"The index in {source} cannot be read. Run `kg build` to remake it."
            ) from error
    main = source / GRAPH_TURTLE if source.is_dir() else source
    if not main.is_file():
        raise NoGraphError(f"There is no graph at {source}. Run `kg build` or `kg demo` first.")
    evidence = main.with_name(EVIDENCE_TURTLE)
    store = Store()
    for path in (main, evidence) if main.name == GRAPH_TURTLE and evidence.is_file() else (main,):
        try:
            store.bulk_load(path=path, format=RdfFormat.TURTLE, base_iri=path.resolve().as_uri())
        except SyntaxError as error:
            raise InputError(f"{path} is not valid Turtle: {error.msg}") from error
    return store
