"""Keeps web pages on other sites away from a server that only its own machine should reach."""

from flask import Request
from werkzeug.exceptions import Forbidden

_LOCAL_NAMES = ("127.0.0.1", "localhost", "[::1]")


def refuse_strangers(request: Request) -> None:
    """A site can point its own name at 127.0.0.1, or post a form here. The browser's headers show both."""
    host = request.headers.get("Host", "").lower()
    name, _, port = host.rpartition(":")
    # Any port will do, so that a tunnel from another port works.
    if host not in _LOCAL_NAMES and not (name in _LOCAL_NAMES and port.isdecimal()):
        raise Forbidden("This server answers only at 127.0.0.1 and localhost.")
    foreign_origin = request.headers.get("Origin", f"http://{host}").lower() != f"http://{host}"
    foreign_site = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    if request.path != "/" and (foreign_origin or foreign_site):
        raise Forbidden("This server does not answer pages from other sites.")
