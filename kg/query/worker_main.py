"""The worker process: takes requests on standard input and answers on standard output, both pickled.

A path asks it to open that store; a query with its parameters asks for a result from the open one.
"""

import os
import pickle
import signal
import sys
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import Any

from pyoxigraph import Store

from kg.errors import KgError, LibraryError, QueryError
from kg.query.evaluation import evaluate
from kg.rdf.index import open_store


def _listen(requests: SimpleQueue[Any]) -> None:
    """Reads beside the running query, so that even a runaway ends as soon as the parent does."""
    try:
        while True:
            requests.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle
    requests: SimpleQueue[Any] = SimpleQueue()
    Thread(target=_listen, args=(requests,), daemon=True).start()
    store = Store()
    while True:
        request = requests.get()
        reply: object = None
        try:
            if isinstance(request, Path):
                store = open_store(request)
            else:
                reply = evaluate(store, *request)
        except KgError as error:
            reply = error
        except UnicodeError:
            reply = QueryError("The query or a parameter is not valid Unicode text. Write it in UTF-8.")
        except OSError as error:
            reply = LibraryError(f"The graph cannot be read ({error}). Run `kg build` to remake its index.")
        pickle.dump(reply, sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
