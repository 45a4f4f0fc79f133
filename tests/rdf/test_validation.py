import pyoxigraph as ox
import pyshacl
import pytest
import rdflib

from kg.errors import InputError
from kg.filenames import TURTLE_FILES
from kg.rdf import PREFIXES, Iris, schema_file, validate
from kg.rdf.index import open_store
from kg.records import KnowledgeGraph, Settings

NAMES = PREFIXES | Iris(Settings().base_iri).prefixes


def damaged(folder, update):
    store = open_store(folder)
    store.update(update, prefixes=NAMES)
    store.dump(folder / "damaged.ttl", from_graph=ox.DefaultGraph())
    return folder / "damaged.ttl"


def broken_in_pyshacl(path):
    _, report, _ = pyshacl.validate(
        open_store(path), shacl_graph=str(schema_file("shapes.ttl")), inplace=True
    )
    return {str(message) for message in report.objects(None, rdflib.SH.resultMessage)}


def test_a_rule_that_cannot_be_checked_is_not_passed_over(write, tmp_path, monkeypatch):
    shapes = tmp_path / "shapes.ttl"
    shapes.write_text(schema_file("shapes.ttl").read_text().replace("sh:minLength 1", 'sh:pattern "."'))
    monkeypatch.setattr("kg.rdf.validation.schema_file", lambda name: shapes)
    with pytest.raises(NotImplementedError, match="sh:pattern"):
        validate(write())


def test_a_sound_graph_conforms(write):
    assert validate(write()).violations == ()


def test_an_empty_graph_conforms(write):
    assert validate(write(KnowledgeGraph(papers={}, entities={}, edges=()))).conforms


@pytest.mark.filterwarnings("ignore:Dataset:DeprecationWarning")  # from within pySHACL
@pytest.mark.parametrize(
    ("update", "rule", "node"),
    [
        ("DELETE WHERE { paper:a dcterms:title ?t }", "one dcterms:title", "paper/a"),
        ('INSERT DATA { paper:a dcterms:title "Second" }', "one dcterms:title", "paper/a"),
        ("DELETE WHERE { paper:a dcterms:identifier ?i }", "one dcterms:identifier", "paper/a"),
        ('INSERT DATA { paper:a dcterms:identifier "b" }', "No two papers", "paper/b"),
        ("DELETE DATA { paper:a a kg:Paper }", "must be a kg:Paper", "paper/a"),
        ('INSERT DATA { paper:t kg:year "recent" }', "kg:year", "paper/t"),
        ("INSERT DATA { paper:a kg:relatedTo paper:gone }", "must be a kg:Paper", "paper/gone"),
        ("INSERT DATA { paper:a kg:relatedTo paper:a }", "itself", "paper/a"),
        ("INSERT DATA { entity:gan a kg:Task }", "five types", "entity/gan"),
        ("DELETE WHERE { entity:gan ?p ?o }", "five types", "entity/gan"),
        ('INSERT DATA { entity:gan skos:prefLabel "GANs" }', "one skos:prefLabel", "entity/gan"),
        ('INSERT DATA { entity:gan skos:altLabel "x"@en ; kg:name "x"@en }', "plain text", "entity/gan"),
        ('DELETE DATA { entity:diffusion kg:name "DMs" }', "kg:name", "entity/diffusion"),
        ("INSERT DATA { entity:gan skos:broader entity:gone }", "five types", "entity/gone"),
        ("INSERT DATA { entity:diffusion skos:broader entity:stable }", "below itself", "entity/latent"),
        ("INSERT DATA { paper:a kg:mentions entity:gan }", "one role", "paper/a"),
        ("DELETE DATA { paper:a dcterms:subject entity:gan }", "dcterms:subject", "paper/a"),
        ("INSERT DATA { paper:d dcterms:subject entity:lora }", "dcterms:subject", "paper/d"),
        ("DELETE DATA { paper:a kg:topic entity:diffusion }", "kg:topic", "paper/a"),
        ("INSERT DATA { paper:d kg:topic entity:lora }", "kg:topic", "paper/d"),
        ('INSERT DATA { paper:t kg:year "soon"^^xsd:integer }', "kg:year", "paper/t"),
        ('INSERT DATA { paper:t dcterms:identifier "" }', "one dcterms:identifier", "paper/t"),
        ('INSERT DATA { entity:gan skos:altLabel "GAN" }', "no skos:altLabel", "entity/gan"),
        ("INSERT DATA { entity:gan kg:generic false }", "true or absent", "entity/gan"),
        ("DELETE { ?e kg:confidence ?c } INSERT { ?e kg:confidence '0.5' } WHERE { ?e kg:confidence ?c }",
         "from 0 to 1", "evidence/a:gan"),
        ("DELETE WHERE { evidence:a:gan ?p ?o }", "must have evidence", "paper/a"),
        ("DELETE DATA { paper:d kg:mentions entity:lora }", "must be in the graph", "evidence/d:lora"),
        ("DELETE WHERE { evidence:a:gan kg:text ?t }", "kg:text", "evidence/a:gan"),
        ("DELETE { ?e kg:confidence ?c } INSERT { ?e kg:confidence 1.5 } WHERE { ?e kg:confidence ?c }",
         "from 0 to 1", "evidence/a:gan"),
        ("DELETE WHERE { author:Ada_Example ?p ?o }", "schema:name", "author/Ada_Example"),
        ("INSERT DATA { paper:a dcterms:creator [ schema:name 'X' ] }", "author must be an IRI", ""),
        ("DELETE WHERE { theme:fast ?p ?o }", "kg:Theme", "theme/fast"),
        ("DELETE WHERE { paper:s ?p ?o } ; DELETE WHERE { evidence:s:nerf ?p ?o }", "how many", "dataset"),
        ("DELETE WHERE { ?s ?p ?o }", "how many", ""),
        ("INSERT DATA { paper:a kg:includesAbstracts false }", "includes no abstracts", "paper/b"),
    ],
)  # fmt: skip
def test_damage_is_found_and_placed(write, update, rule, node):
    path = damaged(write(), update)
    violations = validate(path).violations
    assert {found.message for found in violations} == broken_in_pyshacl(path)
    assert [found for found in violations if rule in found.message and found.node.endswith(node)], violations


def test_the_shapes_are_valid_shacl_and_agree_on_an_rdflib_graph(write):
    folder, graph = write(), rdflib.Graph()
    for name in TURTLE_FILES:
        graph.parse(folder / name)
    shapes = str(schema_file("shapes.ttl"))
    assert pyshacl.validate(graph, shacl_graph=shapes, meta_shacl=True)[0]
    graph.remove((rdflib.URIRef(NAMES["evidence"] + "a:gan"), None, None))
    assert not pyshacl.validate(graph, shacl_graph=shapes)[0]


def test_a_file_that_is_not_turtle_is_named_with_its_line(write):
    folder = write()
    (folder / "evidence.ttl").write_text("\n\nnot turtle")
    with pytest.raises(InputError, match=r"evidence\.ttl is not valid Turtle.*line 3"):
        validate(folder)


def test_the_command_passes_a_sound_graph_and_fails_one_without_its_evidence(write, run_kg):
    folder = write()
    assert "conforms" in run_kg("validate", "-g", folder).stdout
    (folder / "evidence.ttl").unlink()
    result = run_kg("validate", "-g", folder)
    assert result.returncode == 1
    assert "must have evidence (20)" in result.stdout
    assert "17 more" in result.stdout
