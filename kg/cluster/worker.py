"""What runs on a Dask worker."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

import msgspec
from distributed import Worker, WorkerPlugin, get_worker

from kg.errors import ModelError
from kg.extract import extract, model_version


def _model_folder(worker: Worker, version: str) -> Path:
    return Path(worker.local_directory, f"paperkg-model-{version}")


class ModelFiles(WorkerPlugin):
    """A user's own model. The scheduler hands it to every worker, also to one that joins later."""

    idempotent = True

    def __init__(self, version: str, files: Mapping[str, bytes]) -> None:
        self.name = f"paperkg-model-{version}"
        self._version, self._files = version, files

    def setup(self, worker: Worker) -> None:
        folder = _model_folder(worker, self._version)
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in self._files.items():
            (folder / name).write_bytes(content)


@cache
def _check_version(model: Path | None, wanted: str) -> None:
    if model_version(model) != wanted:
        raise ModelError(
            "A Dask worker has another release of paperkg. Install the same one on every machine."
        )


def extract_batch(texts: list[str], version: str, own_model: bool) -> bytes:
    """The texts' extractions as MessagePack. Dask gives each of a worker's threads a batch of its own."""
    model = _model_folder(get_worker(), version) if own_model else None
    _check_version(model, version)
    return msgspec.msgpack.encode(list(extract(texts, model=model, threads=1)))
