"""A server on 127.0.0.1 that stands in for the services. No test here asks any other address."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit

import pytest

from kg.fetch.client import Client


@pytest.fixture(autouse=True)
def no_keys_and_no_proxy(monkeypatch):
    for variable in ("OPENALEX_API_KEY", "S2_API_KEY", "OPENREVIEW_TOKEN"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")


@pytest.fixture
def server():
    """Sends `server.answers` in turn, each a body or (status, body, headers), and notes `server.requests`."""
    state = SimpleNamespace(answers=[], requests=[], waits=[])

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            url = urlsplit(self.path)
            state.requests.append(
                SimpleNamespace(path=url.path, query=dict(parse_qsl(url.query)), headers=self.headers)
            )
            answer = state.answers.pop(0)
            if answer is None:  # the connection drops
                return
            status, body, headers = answer if isinstance(answer, tuple) else (200, answer, {})
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write((body if isinstance(body, str) else json.dumps(body)).encode())

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as http:
        state.url = f"http://127.0.0.1:{http.server_port}"
        state.client = lambda service: Client(service, state.url, sleep=state.waits.append)
        threading.Thread(target=http.serve_forever, args=(0.01,), daemon=True).start()
        yield state
        http.shutdown()
