import socket
from threading import Thread

import pyoxigraph as ox
import pytest

from kg.errors import QueryError

SERVICES = [
    "SELECT * { SERVICE <URL> { ?s ?p ?o } }",
    "select*{sErViCe<URL>{?s ?p ?o}}",
    "ASK { SERVICESILENT<URL>{?s ?p ?o} }",
    "ASK { SERVICE # why\n <URL> { ?s ?p ?o } }",
    "ASK { # a comment ends here\rSERVICE <URL> { ?s ?p ?o } }",
    "PREFIX : <URL> ASK { SERVICE:{ ?s ?p ?o } }",
    "ASK { ?s ?p 1SERVICE<URL>{ ?a ?b ?c } }",
    "ASK { ?s ?p trueSERVICE<URL>{ ?a ?b ?c } }",
    "PREFIX : <URL> PREFIX trueSERVICA: <urn:x> ASK { ?s ?p trueSERVICE:x { ?a ?b ?c } }",
    "ASK { FILTER(1<2)SERVICE#>\n<URL>{ ?a ?b ?c } }",
    "ASK { FILTER('a'<'b>')SERVICE<URL>{ ?a ?b ?c }FILTER('c') }",
    "ASK { BIND('''it's \\''' # ''' AS ?x) SERVICE <URL> { ?a ?b ?c } }",
    "ASK { BIND(<urn:a#b> AS ?x) SERVICE <URL> { ?a ?b ?c } }",
    "ASK { BIND(kg:a\\#b AS ?x) SERVICE <URL> { ?a ?b ?c } }",
    "SELECT (EXISTS { SERVICE <URL> { ?a ?b ?c } } AS ?x) {}",
    "ASK { VALUES ?u { <URL> } LATERAL { SERVICE ?u { ?a ?b ?c } } }",
]
OTHERS = [
    "ASK { \\u0053ERVICE <URL> { ?s ?p ?o } }",
    "ASK { SERVIC\\U00000045 <URL> { ?s ?p ?o } }",
    "SELECT * FROM <URL> { ?s ?p ?o }",
    "SELECT*from<URL>{?s ?p ?o}",
    "ASK FROM NAMED <URL> {}",
    "PREFIX : <URL> DESCRIBE <urn:x> FROM:a",
    "LOAD <URL>",
    "PREFIX a: <urn:a> # read?\n insert data { a:s a:p a:o }",
    "DELETE WHERE { ?s ?p ?o }",
    "DROP ALL",
    "ASK {} ; CLEAR ALL",
]


@pytest.fixture
def listener():
    """A port of this test's own, with the connections that reached it."""
    calls = []

    def answer():
        while True:
            try:
                connection, _ = server.accept()
            except OSError:
                return
            calls.append(connection)
            connection.close()

    with socket.create_server(("127.0.0.1", 0)) as server:
        Thread(target=answer, daemon=True).start()
        yield f"http://127.0.0.1:{server.getsockname()[1]}/", calls
        server.shutdown(socket.SHUT_RDWR)


def test_the_engine_itself_would_connect(listener):
    url, calls = listener
    with pytest.raises(OSError):
        list(ox.Store().query(SERVICES[0].replace("URL", url)))
    assert calls


@pytest.mark.parametrize("query", SERVICES + OTHERS)
def test_nothing_is_changed_or_fetched(ask, listener, query):
    url, calls = listener
    with pytest.raises(QueryError, match=r"refused|syntax error"):
        ask(query.replace("URL", url))
    assert not calls
    assert ask("ASK { paper:a a kg:Paper }")


@pytest.mark.parametrize(
    ("query", "word"),
    [(SERVICES[1], "SERVICE"), (OTHERS[0], "SERVICE"), (OTHERS[3], "FROM"), (OTHERS[7], "Updates")],
)
def test_a_refusal_names_its_cause(ask, listener, query, word):
    with pytest.raises(QueryError, match=f"^{word} (is|are) refused"):
        ask(query.replace("URL", listener[0]))


@pytest.mark.parametrize(
    ("query", "value"),
    [
        ("SELECT ?service { BIND(1 AS ?service) }", 1),
        ("SELECT ?from ?insert { BIND(1 AS ?from) BIND(2 AS ?froma) }", 1),
        ("SELECT ('SERVICE <urn:x> { }' AS ?x) {}", "SERVICE <urn:x> { }"),
        ("SELECT ('\\from \\\\u0053ERVICE' AS ?x) {} # SERVICE FROM DELETE", "\from \\u0053ERVICE"),
        ("SELECT (<urn:service/from> AS ?x) {}", "urn:service/from"),
        ("PREFIX service: <urn:> SELECT (service:from AS ?x) {}", "urn:from"),
        ("PREFIX delete: <urn:> SELECT (delete:x AS ?x) {}", "urn:x"),
    ],
)
def test_merely_containing_the_word_is_fine(ask, query, value):
    assert ask(query).rows[0][0] == value


def test_a_parameter_is_never_read_as_sparql(ask, listener):
    url, calls = listener
    for quote in ('"', "\\u0022", '\\"'):
        text = f"x{quote} }} SERVICE <{url}> {{ ?s ?p ?o }} #"
        assert ask("SELECT ?x { VALUES ?x { 1 } }", x=text).rows == [(text,)]
    assert not calls
