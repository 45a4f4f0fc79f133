"""Handing batches of texts to a Dask scheduler, and taking their extractions back in order."""

import logging
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import CancelledError
from itertools import islice
from pathlib import Path

import msgspec
from distributed import Client, Future, KilledWorker

from kg.cluster.worker import ModelFiles, extract_batch
from kg.errors import ClusterError, KgError
from kg.extract import MODEL_FILES, model_version
from kg.records import Extraction

#: About a second of work for one thread: long beside Dask's cost for a task, and little to lose.
BATCH_SIZE = 32
#: Keeps every thread busy while the oldest batch is awaited, and bounds what the cluster holds.
BATCHES_A_THREAD = 3
CONNECT_SECONDS = 10
#: How long a cluster may have no worker at all. Batch systems can take minutes to start one.
NO_WORKER_SECONDS = 300
#: While a result is awaited, the client looks this often for workers that came or went.
POLL_SECONDS = 5


def run_on_cluster(texts: Iterable[str], address: str, model: Path | None) -> Iterator[Extraction]:
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ClusterError(
            f"Cannot reach a Dask scheduler at {address}. Check the address, such as tcp://HOST:8786."
        ) from error
    with client:
        try:
            yield from _extractions(client, iter(texts), model)
        except KgError:
            raise
        except KilledWorker as error:
            raise _stopped("its workers keep dying, perhaps for lack of memory") from error
        except (CancelledError, OSError) as error:
            raise _stopped("the scheduler went away") from error
        except Exception as error:  # whatever went wrong on another machine, such as a missing package
            raise _stopped(f"{type(error).__name__}: {error}".splitlines()[0]) from error


def _stopped(cause: str) -> ClusterError:
    return ClusterError(
        f"The Dask cluster stopped: {cause}.\nFinished work is saved; run the build again to resume."
    )


def _extractions(client: Client, texts: Iterator[str], model: Path | None) -> Iterator[Extraction]:
    version = model_version(model)
    if model is not None:
        client.register_plugin(
            ModelFiles(version, {name: (model / name).read_bytes() for name in MODEL_FILES})
        )
    decode = msgspec.msgpack.Decoder(list[Extraction]).decode
    in_flight: deque[Future] = deque()
    while True:
        room = max(BATCHES_A_THREAD * _threads(client) - len(in_flight), 0)
        for batch in islice(iter(lambda: list(islice(texts, BATCH_SIZE)), []), room):
            in_flight.append(client.submit(extract_batch, batch, version, model is not None, pure=False))
        if not in_flight:
            return
        try:
            result = in_flight[0].result(timeout=POLL_SECONDS)
        except TimeoutError:
            continue
        in_flight.popleft().release()
        yield from decode(result)


def _threads(client: Client) -> int:
    """How many threads the cluster has now, once it has any."""
    while not (threads := sum(client.nthreads().values())):
        logging.getLogger("kg").warning("The Dask cluster has no worker. Waiting for one.")
        try:
            client.wait_for_workers(1, timeout=NO_WORKER_SECONDS)
        except TimeoutError:
            raise _stopped(f"it had no worker for {NO_WORKER_SECONDS} seconds") from None
    return threads
