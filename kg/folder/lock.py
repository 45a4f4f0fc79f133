"""One writer at a time. The system frees the lock however its holder ends, so none is ever stale."""

import os
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from kg.errors import GraphBusyError
from kg.folder.layout import Folder

#: Long enough to sit out a reader that is finishing a switch, short enough to seem immediate.
PATIENCE_SECONDS = 0.5


@contextmanager
def locked(
    folder: Folder, patience: float = PATIENCE_SECONDS, *, leave_no_file: bool = False
) -> Iterator[None]:
    """Hold the right to change the graph, or say who has it."""
    folder.private.mkdir(parents=True, exist_ok=True)
    lock, holder = FileLock(folder.private / "lock"), folder.private / "holder"
    try:
        lock.acquire(timeout=patience)
    except Timeout:
        who = "another process"
        with suppress(OSError):
            who = holder.read_text("utf-8") or who
        raise GraphBusyError(
            f"{folder.name} is being changed by {who}. Try again when that has ended."
        ) from None
    try:
        holder.write_text(
            f"process {os.getpid()} on {socket.gethostname()}, since {time.strftime('%X')}", "utf-8"
        )
        yield
    finally:
        with suppress(OSError):
            holder.unlink()
            if leave_no_file:  # while it is held, so that it cannot be another writer's
                Path(lock.lock_file).unlink()
        lock.release()
