import json
from urllib.parse import unquote

import pytest
import rdflib
import requests
import SPARQLWrapper
from rdflib.plugins.stores.sparqlstore import SPARQLStore

SELECT = "SELECT ?x { BIND('é & ü+' AS ?x) }"
CONSTRUCT = "CONSTRUCT { <urn:a> kg:name 'é' } {}"
PAPER = rdflib.URIRef("https://w3id.org/paperkg/schema#Paper")


def get(url, query, accept="*/*"):
    return requests.get(url + "sparql", {"query": query}, headers={"Accept": accept})


def test_get_and_both_forms_of_post(url):
    direct = {"Content-Type": "application/sparql-query"}
    for response in (
        get(url, SELECT),
        requests.post(url + "sparql", {"query": SELECT}),
        requests.post(url + "sparql", SELECT.encode(), headers=direct),
    ):
        assert response.json()["results"]["bindings"] == [{"x": {"type": "literal", "value": "é & ü+"}}]


@pytest.mark.parametrize(
    ("query", "accept", "media_type", "part"),
    [
        (SELECT, "", "application/sparql-results+json", '"bindings"'),
        (SELECT, "text/csv; charset=utf-8", "text/csv", "x\r\né & ü+\r\n"),
        (SELECT, "text/csv;q=0.2, text/tab-separated-values", "text/tab-separated-values", '?x\n"é'),
        ("ASK {}", "application/sparql-results+xml", "application/sparql-results+xml", "<boolean>true"),
        (CONSTRUCT, "*/*", "text/turtle", 'kg:name "é"'),
        (CONSTRUCT, "application/sparql-results+json, text/turtle", "text/turtle", 'kg:name "é"'),
        (CONSTRUCT, "application/n-triples", "application/n-triples", '#name> "é" .'),
        (CONSTRUCT, "application/rdf+xml", "application/rdf+xml", "rdf:RDF"),
        (CONSTRUCT, "application/ld+json", "application/ld+json", '"@id"'),
    ],
)
def test_the_accept_header_chooses_the_format(url, query, accept, media_type, part):
    response = get(url, query, accept)
    assert response.headers["Content-Type"].partition(";")[0] == media_type
    assert part in response.content.decode()


@pytest.mark.parametrize(
    ("method", "options", "status", "message"),
    [
        ("GET", {"params": {"query": "SELECT {"}}, 400, "line 1, column 8"),
        ("GET", {"params": {"query": "DROP ALL"}}, 400, "read-only"),
        ("GET", {"params": {"query": "ASK FROM <urn:x> {}"}}, 400, "refused"),
        ("GET", {"params": {"query": "themes.rq"}}, 400, "syntax error"),
        ("GET", {"params": {"query": ["ASK {}", "ASK {}"]}}, 400, "exactly one"),
        ("GET", {}, 400, "exactly one"),
        ("GET", {"params": {"query": "ASK {}"}, "headers": {"Accept": "image/png"}}, 406, "text/csv"),
        ("POST", {"data": {"update": "CLEAR ALL"}}, 400, "read-only"),
        ("POST", {"data": b"\xff", "headers": {"Content-Type": "application/sparql-query"}}, 400, "UTF-8"),
        ("POST", {"json": {"query": "ASK {}"}}, 415, "application/sparql-query"),
        ("POST", {"data": {"query": " " * 3_000_000}}, 413, "limit"),
        ("PUT", {}, 405, "not allowed"),
    ],
)
def test_errors_are_plain_text(url, method, options, status, message):
    response = requests.request(method, url + "sparql", **options)
    assert (response.status_code, response.headers["Content-Type"]) == (status, "text/plain; charset=utf-8")
    assert message in response.text


def test_a_remark_on_the_query_comes_as_a_header(url):
    assert "Did you mean kg:uses?" in unquote(get(url, "ASK { ?p kg:usés ?e }").headers["KG-Warning"])


@pytest.mark.parametrize("method", [SPARQLWrapper.GET, SPARQLWrapper.POST])
def test_sparqlwrapper_works_unchanged(url, method):
    client = SPARQLWrapper.SPARQLWrapper(url + "sparql")
    client.setMethod(method)
    client.setQuery(SELECT)
    assert client.queryAndConvert().getElementsByTagName("literal")[0].firstChild.data == "é & ü+"
    client.setQuery(CONSTRUCT)
    assert len(client.queryAndConvert()) == 1
    client.setQuery("ASK {}")
    client.setReturnFormat(SPARQLWrapper.JSON)
    assert client.queryAndConvert()["boolean"] is True
    client.setQuery("ASK {")
    with pytest.raises(SPARQLWrapper.SPARQLExceptions.QueryBadFormed):
        client.query()


@pytest.mark.parametrize("options", [{}, {"method": "POST", "returnFormat": "json"}])
def test_the_sparql_store_of_rdflib_works_unchanged(url, options):
    graph = rdflib.Graph(SPARQLStore(url + "sparql", **options), identifier="urn:any")
    papers = requests.get(url + "api/status").json()["papers"]
    assert len(set(graph.subjects(rdflib.RDF.type, PAPER))) == papers
    assert len(graph) > papers > 0
    assert len(graph.query(CONSTRUCT).graph) == 1


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:1234"}, 200),
        ({"Host": "localhost:1234", "Origin": "http://localhost:1234", "Sec-Fetch-Site": "same-origin"}, 200),
        ({"Host": "site.example"}, 403),
        ({"Host": "localhost.site.example:80"}, 403),
        ({"Host": "127.0.0.1:80@site.example"}, 403),
        ({"Origin": "http://site.example"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
    ],
)
def test_only_this_machine_and_its_own_page_are_answered(url, headers, status):
    assert requests.get(url + "sparql", {"query": "ASK {}"}, headers=headers).status_code == status


def test_the_explorer_is_the_built_page_marked_as_served(url, demo_graph):
    mark = b'<meta name="kg-served" content="%s">'
    page = requests.get(url).content
    assert mark % b"yes" in page
    assert page.replace(mark % b"yes", mark % b"no") == (demo_graph / "index.html").read_bytes()
    assert requests.get(url + "library.sqlite").status_code == 404


def test_every_offered_query_runs_as_it_is_and_finds_something_in_the_sample(url):
    answers = {
        query["name"]: get(url, query["text"]).json() for query in requests.get(url + "api/queries").json()
    }
    assert all(answers[name]["results"]["bindings"] for name in ("papers-on-topic", "origin", "top-entities"))


def test_a_draft_gets_related_papers_and_its_entities(url):
    draft = "We fine-tune large language models with LoRA, a low-rank adaptation of their weights."
    answer = requests.post(url + "api/related", json={"text": draft, "top": 3}).json()
    assert [list(paper) for paper in answer["related"]] == [["id", "title", "score", "shared"]] * 3
    assert any("LoRA" in paper["title"] for paper in answer["related"])
    assert {tuple(entity) for entity in answer["entities"]} == {("id", "label", "type", "role")}


@pytest.mark.parametrize(
    "body", [[], {"text": 3}, {"text": " "}, {"text": "x", "top": 0}, {"text": "x " * 10**5}]
)
def test_a_bad_draft_is_refused(url, body):
    response = requests.post(url + "api/related", json.dumps(body))
    assert (response.status_code, response.headers["Content-Type"]) == (400, "text/plain; charset=utf-8")
