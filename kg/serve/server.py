"""Listening on 127.0.0.1, with waitress."""

import logging
import os
import signal
from pathlib import Path

from waitress import create_server

from kg.errors import ServerError
from kg.serve.app import MAX_REQUEST_BYTES, create_app
from kg.serve.live import LiveGraph

HOST = "127.0.0.1"
#: Requests in hand at once; others wait. A query in hand has a process of about 40 MB.
THREADS = 12


class Server:
    """Takes its port when it is made, so `url` is known before `run()`. Port 0 takes any free one."""

    def __init__(self, folder: Path, port: int, timeout: float | None) -> None:
        self._live = LiveGraph(folder, timeout)
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a queue is no fault
        try:
            self._server = create_server(
                create_app(self._live),
                host=HOST,
                port=port,
                threads=THREADS,
                ident="paperkg",
                # Beyond the application's own limit, so that it usually gets to word the refusal.
                max_request_body_size=8 * MAX_REQUEST_BYTES,
                # Reading ahead is how waitress notices that a client has hung up.
                channel_request_lookahead=1,
            )
        except OSError as error:
            cause = os.strerror(error.errno) if error.errno else error
            raise ServerError(
                f"Cannot listen on port {port}: {cause}. Choose another with --port."
            ) from error
        self.url = f"http://{HOST}:{self._server.effective_port}/"

    def run(self) -> None:
        """Serves until SIGINT or SIGTERM, and then ends the running queries. Call it on the main thread."""
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, self._stop)
        self._server.run()

    def _stop(self, *_: object) -> None:
        self._live.close()  # first, or waitress would wait for a runaway query
        raise SystemExit(0)
