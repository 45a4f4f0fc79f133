"""Extraction on the workers of a Dask cluster, which need no shared file system."""

from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from pathlib import Path

from kg.errors import ClusterError
from kg.records import Extraction

__all__ = ["extract_on_cluster"]


def extract_on_cluster(
    texts: Iterable[str], address: str, *, model: Path | None = None
) -> Iterator[Extraction]:
    """The same extractions as `kg.extract.extract`, lazily and in order, made by a scheduler's workers."""
    if find_spec("distributed") is None:
        raise ClusterError('--scheduler needs Dask. In the clone, run `pip install ".[cluster]"`.')
    from kg.cluster.client import run_on_cluster

    return run_on_cluster(texts, address, model)
