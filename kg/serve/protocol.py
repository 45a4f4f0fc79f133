"""The query operation of the SPARQL 1.1 Protocol: reading a request, and choosing the answer's format."""

from urllib.parse import quote

from flask import Request, Response
from werkzeug.datastructures import MIMEAccept
from werkzeug.exceptions import BadRequest, NotAcceptable, UnsupportedMediaType

from kg.query import QueryResult
from kg.query.guard import UPDATE_REFUSED

#: Media types with their formats; the first is the default.
_RESULT_TYPES = {
    "application/sparql-results+json": "json",
    "application/sparql-results+xml": "xml",
    "text/csv": "csv",
    "text/tab-separated-values": "tsv",
    "application/json": "json",
    "application/xml": "xml",
}
_GRAPH_TYPES = {
    "text/turtle": "turtle",
    "application/n-triples": "ntriples",
    "application/rdf+xml": "xml",
    "application/ld+json": "json",
    "text/n3": "turtle",
    "application/json": "json",
    "application/xml": "xml",
}
#: Remarks on the query, percent-encoded, one header each.
WARNING_HEADER = "KG-Warning"
_MOST_WARNINGS = 5
_LONGEST_WARNING = 300


def query_text(request: Request) -> str:
    """The query of a GET, a form or a direct POST. There is one graph, so `default-graph-uri` is ignored."""
    if "update" in request.values or request.mimetype == "application/sparql-update":
        raise BadRequest(UPDATE_REFUSED)
    queries = request.values.getlist("query")
    if request.method == "POST" and request.mimetype == "application/sparql-query":
        try:
            queries.append(request.get_data().decode("utf-8-sig"))
        except UnicodeDecodeError:
            raise BadRequest("The query is not UTF-8 text.") from None
    elif request.method == "POST" and not queries and request.mimetype != "application/x-www-form-urlencoded":
        raise UnsupportedMediaType("Send application/sparql-query or application/x-www-form-urlencoded.")
    if len(queries) != 1:
        raise BadRequest("Give exactly one query, as in /sparql?query=ASK%7B%7D")
    return queries[0]


def _media_type(accept: MIMEAccept, offered: dict[str, str]) -> str:
    # Parameters such as charset would keep a type from matching, and all answers are UTF-8 anyway.
    bare = MIMEAccept([(kind.partition(";")[0].strip(), quality) for kind, quality in accept] or [("*/*", 1)])
    if best := bare.best_match(offered):
        return best
    if any(bare.quality(kind) for kind in (_RESULT_TYPES | _GRAPH_TYPES).keys() - offered.keys()):
        # Clients such as rdflib's ask for result sets whatever the query's form, and read Content-Type.
        return "application/rdf+xml" if offered is _GRAPH_TYPES else next(iter(offered))
    raise NotAcceptable(f"This result can be sent as: {', '.join(offered)}.")


def answer(request: Request, result: QueryResult) -> Response:
    """The result in the format that the Accept header prefers."""
    offered = _GRAPH_TYPES if result.form == "graph" else _RESULT_TYPES
    media_type = _media_type(request.accept_mimetypes, offered)
    response = Response(result.serialize(offered[media_type]), mimetype=media_type)
    response.vary.add("Accept")
    for warning in result.warnings[:_MOST_WARNINGS]:
        response.headers.add(WARNING_HEADER, quote(warning[:_LONGEST_WARNING], safe=" :?'"))
    return response
