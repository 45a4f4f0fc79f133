"""Worker processes for queries. Oxigraph cannot be interrupted, but a process can be killed."""

from __future__ import annotations

import os
import pickle
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from threading import Event, Lock, Thread
from typing import TYPE_CHECKING, Any, Self

from kg.errors import KgError, QueryError, QueryTimeoutError

if TYPE_CHECKING:
    from kg.query.packaged import Query
    from kg.query.parameters import ParameterValue
    from kg.query.result import QueryResult

#: What all running queries may add to their workers together: a laptop's share, and four times what
#: sorting every triple of 2,000 papers takes.
MAX_MEMORY_BYTES = 2**30
#: A runaway join grows by some tens of megabytes in this time, and most queries end within it.
_WATCH_SECONDS = 0.2


class _Worker:
    """One process with at most one store open."""

    def __init__(self) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "kg.query.worker_main"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        )
        self.opened: tuple[Path, int] | None = None
        #: Why it was killed, if it was.
        self.verdict: QueryError | None = None

    def ask(self, request: object) -> Any:
        assert self.process.stdin and self.process.stdout
        try:
            pickle.dump(request, self.process.stdin)
            self.process.stdin.flush()
            return pickle.load(self.process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            stopped = QueryError(
                "The query engine stopped on this query. Make it smaller or less deeply nested."
            )
            self.verdict = self.verdict or stopped
            return self.verdict

    def close(self) -> None:
        self.process.kill()
        with suppress(OSError), self.process:  # closes the pipes and reaps the process
            pass


class Workers:
    """Runs queries side by side, each in a process of its own, and keeps the processes warm."""

    def __init__(self, max_memory: int = MAX_MEMORY_BYTES) -> None:
        self._max_memory = max_memory
        self._lock = Lock()
        self._idle: list[_Worker] = []
        #: The running workers, with the memory that each has gained during its query.
        self._growth: dict[_Worker, int] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def warm_up(self) -> None:
        """Starts a process now, to load its libraries while the caller loads its own."""
        with self._lock:
            self._idle.append(_Worker())

    def close(self) -> None:
        """Ends every process, running or idle."""
        with self._lock:
            idle, self._idle = self._idle, []
            for worker in self._growth:
                worker.process.kill()
        for worker in idle:
            worker.close()

    def run(
        self,
        source: Path,
        query: Query,
        parameters: Mapping[str, ParameterValue],
        timeout: float | None,
        abandoned: Callable[[], bool] = bool,
    ) -> QueryResult:
        """The query's result. Its process is killed at the time-out, or once `abandoned()` is true."""
        worker = self._take()
        try:
            reply = self._open(worker, source.absolute())
            if reply is None:
                reply = self._watched(worker, (query, dict(parameters)), timeout, abandoned)
        except BaseException:
            worker.verdict = QueryError("The query was interrupted.")
            raise
        finally:
            self._give_back(worker)
        if isinstance(reply, KgError):
            raise reply
        return reply

    def _take(self) -> _Worker:
        with self._lock:
            worker = self._idle.pop() if self._idle else None
        if worker and worker.process.poll() is not None:
            worker.close()
            return self._take()
        worker = worker or _Worker()
        with self._lock:
            self._growth[worker] = 0
        return worker

    def _give_back(self, worker: _Worker) -> None:
        with self._lock:
            # A process seldom returns memory to the system, so one that has grown much is not kept.
            keep = self._growth.pop(worker) < self._max_memory // 8 and not worker.verdict
            if keep:
                self._idle.append(worker)
        if not keep:
            worker.close()

    @staticmethod
    def _open(worker: _Worker, source: Path) -> KgError | None:
        state = (source, source.stat().st_mtime_ns if source.exists() else 0)
        error = None if worker.opened == state else worker.ask(source)
        worker.opened = None if error else state
        return error

    def _watched(
        self, worker: _Worker, request: object, timeout: float | None, abandoned: Callable[[], bool]
    ) -> Any:
        done = Event()
        watcher = Thread(
            target=self._watch, args=(worker, done, timeout or float("inf"), abandoned), daemon=True
        )
        watcher.start()
        try:
            return worker.ask(request)
        finally:
            done.set()
            watcher.join()

    def _watch(self, worker: _Worker, done: Event, timeout: float, abandoned: Callable[[], bool]) -> None:
        deadline = time.monotonic() + timeout
        baseline = None
        while not done.wait(min(_WATCH_SECONDS, deadline - time.monotonic())):
            memory = _resident_bytes(worker.process.pid)
            baseline = baseline or memory
            with self._lock:
                self._growth[worker] = memory - baseline
                too_big = sum(self._growth.values()) > self._max_memory and memory - baseline == max(
                    self._growth.values()
                )
            if time.monotonic() >= deadline:
                worker.verdict = QueryTimeoutError(
                    f"The query was stopped after {timeout:g} s. Narrow it, or allow more with --timeout."
                )
            elif too_big:
                worker.verdict = QueryError(
                    f"The query was stopped at {self._max_memory >> 20} MB of memory. "
                    "Look for patterns that share no variable, or narrow it."
                )
            elif abandoned():
                worker.verdict = QueryError("The query was stopped because nobody waits for it.")
            if worker.verdict:
                worker.process.kill()
                return


def _resident_bytes(pid: int) -> int:
    import psutil  # only slow queries pay for this import

    try:
        return int(psutil.Process(pid).memory_info().rss)
    except psutil.Error:
        return 0
