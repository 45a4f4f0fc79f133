"""The routes."""

from threading import Lock

import msgspec
from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException

from kg.errors import InputError, KgError, NotFoundError, QueryError, QueryTimeoutError
from kg.query import packaged_queries
from kg.serve import drafts, protocol
from kg.serve.access import refuse_strangers
from kg.serve.live import LiveGraph

#: A VALUES clause with some 20,000 IRIs.
MAX_REQUEST_BYTES = 2 * 2**20
_NOT_SERVED = b'<meta name="kg-served" content="no">'
_SERVED = b'<meta name="kg-served" content="yes">'


def _json(value: object) -> Response:
    return Response(msgspec.json.encode(value), mimetype="application/json")


def _expected_failure(error: KgError) -> Response:
    # Not 408 for a time-out, which browsers take as a reason to send the query again.
    if isinstance(error, QueryTimeoutError):
        status = 422
    else:
        status = 400 if isinstance(error, QueryError | InputError | NotFoundError) else 503
    return Response(f"{error}\n".encode(errors="replace"), status, mimetype="text/plain")


def _refusal(error: HTTPException) -> Response:
    headers = [(name, value) for name, value in error.get_headers() if name != "Content-Type"]
    return Response(f"{error.description}\n", error.code, headers, mimetype="text/plain")


def _never_sniffed_or_stale(response: Response) -> Response:
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Cache-Control"] = "no-store"
    return response


def create_app(live: LiveGraph) -> Flask:
    """The WSGI application for one graph."""
    app = Flask(__name__, static_folder=None)
    app.config.update(MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES, MAX_FORM_MEMORY_SIZE=MAX_REQUEST_BYTES)
    app.before_request(lambda: refuse_strangers(request))
    app.after_request(_never_sniffed_or_stale)
    app.register_error_handler(KgError, _expected_failure)
    app.register_error_handler(HTTPException, _refusal)
    one_draft_at_a_time = Lock()  # they share the model, and the first one loads it

    @app.get("/")
    def explorer() -> Response:
        page = live.current().page_path.read_bytes()
        return Response(page.replace(_NOT_SERVED, _SERVED, 1), mimetype="text/html")

    @app.route("/sparql", methods=["GET", "POST"])
    def sparql() -> Response:
        abandoned = request.environ.get("waitress.client_disconnected", bool)
        return protocol.answer(request, live.query(protocol.query_text(request), abandoned))

    @app.get("/api/status")
    def status() -> Response:
        manifest = live.manifest()
        return _json({"generation": manifest.name, "papers": manifest.totals.papers})

    @app.get("/api/queries")
    def queries() -> Response:
        packaged = packaged_queries().values()
        return _json([{"name": q.name, "description": q.description, "text": q.standalone} for q in packaged])

    @app.post("/api/related")
    def related() -> Response:
        draft = drafts.read_request(request.get_data())
        with one_draft_at_a_time:
            return _json(drafts.answer_draft(live.current(), draft))

    return app
