import math
import subprocess
import sys
from pathlib import Path

import pyoxigraph as ox
import pytest
import rdflib
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from kg.errors import InputError
from kg.filenames import TURTLE_FILES
from kg.rdf import PREFIXES, Iris, schema_file, validate
from kg.records import Author, Edge, Entity, KnowledgeGraph, Paper
from tests.rdf.known_graph import known_graph

IRIS = Iris("https://example.org/paperkg/")
AWKWARD = st.text(
    st.sampled_from('a_ /.:%~@#?<>"\\\n\r\x00\x1b\x7fé²中😀\u2028\uffff-5F'), min_size=1, max_size=6
)
TEXT = AWKWARD | st.text(min_size=1, max_size=10)
seeded = settings(derandomize=True, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck))


def read(folder):
    graph = rdflib.Graph()
    for name in TURTLE_FILES:
        graph.parse(folder / name)
    return graph


def contents(folder):
    return [(folder / name).read_bytes() for name in TURTLE_FILES]


def holds(folder, pattern):
    return bool(read(folder).query(f"ASK {{ {pattern} }}", initNs=PREFIXES | IRIS.prefixes))


def one_paper(**parts):
    return KnowledgeGraph(papers={"p": Paper(id="p", title="T", **parts)}, entities={}, edges=())


@pytest.mark.parametrize(
    "pattern",
    [
        """paper:a a kg:Paper ; dcterms:identifier "a" ; dcterms:title "Title A" ; kg:year 2024 ;
           dcterms:abstract "PROSE of a." ; kg:venue "ICLR" ; field:decision "Oral" ; kg:relatedTo paper:b ;
           kg:authorList "Ada Example; Bo Sample" ; dcterms:creator author:Ada_Example""",
        'paper:a kg:doi "10.1000/a" ; kg:otherId "old-a" ; kg:code <https://example.org/a.git>',
        'paper:a kg:contribution "PROSE: we propose." ; kg:result "PROSE: it works."',
        '<https://orcid.org/0000-0002-1825-0097> schema:name "Bo Sample"',
        "paper:b schema:url <https://example.org/b> . paper:t kg:titleIsMadeUp true",
        """entity:lora a kg:Technique ; skos:prefLabel "LoRA" ; rdfs:label "LoRA" ;
           skos:altLabel "low-rank adaptation" ; kg:name "LoRA", "low-rank adaptation" """,
        "entity:ddim skos:broader entity:diffusion . entity:accuracy kg:generic true",
        "entity:lora kg:probablyIntroducedIn paper:g . paper:c kg:probablyBuildsOn paper:g",
        "paper:a kg:theme theme:fast . theme:fast kg:parentTheme theme:images ; kg:keyEntity entity:ddim",
        """?e a kg:Evidence ; rdf:subject paper:c ; rdf:predicate kg:uses ; rdf:object entity:lora ;
           kg:text "lora" ; kg:sentence "PROSE: c uses lora." ; kg:confidence ?c FILTER(?c = 0.9)""",
        "?e rdf:subject paper:t ; kg:corrected true",
        '?d a void:Dataset ; kg:paperCount 20 ; prov:wasGeneratedBy/kg:modelVersion "test"',
    ],
)
def test_the_files_say(write, pattern):
    assert holds(write(), pattern)


def test_every_role_but_mentions_gives_a_subject(write):
    folder = write()
    assert holds(folder, "paper:a kg:compares entity:gan ; dcterms:subject entity:gan")
    assert holds(
        folder, "paper:d kg:mentions entity:lora FILTER NOT EXISTS { paper:d dcterms:subject entity:lora }"
    )


def test_topics_are_the_subjects_and_all_above_them(write):
    folder = write()
    assert holds(folder, "paper:c kg:topic entity:stable, entity:latent, entity:diffusion")
    assert not holds(folder, "paper:d kg:topic entity:lora")


def test_there_are_no_blank_nodes_or_language_tags(write):
    terms = {term for triple in read(write()) for term in triple}
    assert not [term for term in terms if isinstance(term, rdflib.BNode) or getattr(term, "language", None)]


def test_without_abstracts_no_prose_is_written_and_the_shapes_pass(write):
    folder = write(abstracts=False)
    assert b"PROSE" not in b"".join(contents(folder))
    assert holds(folder, '?e rdf:object entity:lora ; kg:text "lora"')
    assert validate(folder).conforms


def test_bytes_do_not_depend_on_order_or_hash_seed(write, tmp_path):
    graph = known_graph()
    backwards = {
        part: dict(reversed(getattr(graph, part).items())) for part in ("papers", "entities", "themes")
    }
    expected = contents(write(replace(graph, edges=graph.edges[::-1], **backwards)))
    script = """if True:
        import pathlib, sys
        from kg.rdf import write_turtle
        from kg.records import Settings
        from tests.rdf.known_graph import known_graph
        write_turtle(known_graph(), Settings(), pathlib.Path(sys.argv[1]), model_version="test")"""
    for seed in "12":
        command = [sys.executable, "-c", script, tmp_path / seed]
        subprocess.run(command, env={"PYTHONHASHSEED": seed}, cwd=Path(__file__).parents[2], check=True)
        assert contents(tmp_path / seed) == expected


@seeded
@given(id=TEXT, name=TEXT, text=TEXT, url=TEXT.map("http://".__add__) | TEXT)
def test_any_text_comes_back_unchanged_in_two_parsers(write, id, name, text, url):
    paper = Paper(id=id, title=text, authors=(Author(name, url),), url=url, fields=((name, text),))
    edge = Edge(paper=id, entity=name, role="uses", forms=(text,), sentence=text, confidence=1)
    entity = Entity(id=name, label=text, type="task")
    folder = write(KnowledgeGraph(papers={id: paper}, entities={name: entity}, edges=(edge,)))
    quads = [quad for file in TURTLE_FILES for quad in ox.parse(path=folder / file)]
    by_oxigraph = {tuple(term.value for term in quad.triple) for quad in quads}
    by_rdflib = {tuple(map(str, triple)) for triple in read(folder)}
    assert (IRIS.paper(id), IRIS.field(name), text) in by_oxigraph & by_rdflib
    assert (IRIS.evidence(id, name), PREFIXES["rdf"] + "object", IRIS.entity(name)) in by_oxigraph & by_rdflib
    assert len(by_oxigraph) == len(by_rdflib)


@seeded
@given(st.sets(st.tuples(AWKWARD, AWKWARD), min_size=30))
def test_different_things_get_different_iris(pairs):
    names = {name for pair in pairs for name in pair}
    for iri in (IRIS.paper, IRIS.entity, IRIS.theme, IRIS.field, lambda name: IRIS.author(Author(name))):
        assert len(set(map(iri, names))) == len(names)
    assert len({IRIS.evidence(*pair) for pair in pairs}) == len(pairs)


def test_lookalike_ids_stay_apart_and_cannot_climb_out_of_the_base():
    assert IRIS.evidence("a:b", "c") != IRIS.evidence("a", "b:c")
    assert IRIS.author(Author("A B")) != IRIS.author(Author("A_B"))
    assert "/.." not in IRIS.paper("../../x")


@pytest.mark.parametrize("value", [3, -7, 6.5, 6.0, 1e-30, 1e300, 0.1 + 0.2, math.inf, True, "007"])
def test_numbers_are_numbers(write, value):
    [found] = read(write(one_paper(fields=(("x", value),)))).objects(None, rdflib.URIRef(IRIS.field("x")))
    assert type(value)(found.toPython()) == value
    assert isinstance(found.toPython(), str) == isinstance(value, str)


@pytest.mark.parametrize(
    ("url", "written"),
    [("https://example.org/a b>", "<https://example.org/a%20b%3E>"), ("see <the> site", '"see <the> site"')],
)
def test_an_invalid_url_is_mended_or_kept_as_text(write, url, written):
    assert holds(write(one_paper(url=url)), f"paper:p schema:url {written}")


@pytest.mark.parametrize("base", ["https://lab.example/kg", "https://lab.example/kg#", "urn:lab:"])
def test_every_node_sits_under_the_base(write, base):
    papers = read(write(base_iri=base)).subjects(rdflib.RDF.type, rdflib.URIRef(PREFIXES["kg"] + "Paper"))
    assert {paper.startswith(base) for paper in papers} == {True}


def test_a_base_that_is_no_iri_is_refused():
    with pytest.raises(InputError, match="absolute IRI"):
        Iris("my graph")


def test_the_ontology_defines_every_term_in_use(write):
    graph = known_graph()
    graph.papers["b"] = replace(graph.papers["b"], arxiv_id="2101.00001", openreview_id="x")
    ontology = rdflib.Graph().parse(schema_file("ontology.ttl"))
    used = {term for triple in read(write(graph)) for term in triple if term.startswith(PREFIXES["kg"])}
    defined = set(ontology.subjects(rdflib.SKOS.definition))
    assert defined - used == {rdflib.URIRef(PREFIXES["kg"] + name) for name in ("Entity", "Concept")}
    assert used <= defined
