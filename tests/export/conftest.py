import pytest

from kg.export import export
from kg.rdf import write_turtle
from kg.records import (
    Author,
    Claims,
    Edge,
    Entity,
    KnowledgeGraph,
    Lineage,
    Neighbour,
    Paper,
    Settings,
    Theme,
)  # fmt: skip

AWKWARD = 'Ünï 漢字 😀 <b>&amp; "100%" of $x_1$ #1 {a \\input b ~^ -- @misc{c, d'


def edge(paper, entity, role):
    sentence = f"A secret sentence on {entity}."
    return Edge(paper=paper, entity=entity, role=role, forms=(entity,), sentence=sentence, confidence=0.9)


@pytest.fixture
def graph():
    """Three papers with every kind of edge, and text that is hard on each format."""
    papers = [
        Paper(
            id="a",
            title="LoRA for Everyone",
            abstract="A secret abstract.",
            authors=(Author("Ada Émile"), Author("Research and Development Team")),
            year=2022,
            venue="ICLR",
            url="https://example.org/a_b?c=1%20d#e",
            fields=(("keywords", "x"), ("keywords", "y"), ("oral", True), ("rating", 7), ("theme", "mine")),
        ),
        Paper(
            id='b <&> "1"',
            title=AWKWARD,
            authors=(Author("Ada Émile"),),
            year=2023,
            fields=(("a:b {c}", "one\x01two\nthree"), ("keywords", 3), ("rating", -6.5)),
        ),
        Paper(id="c", title="=HYPERLINK(1)", venue="Journal of Q&A", fields=(("@sum", "+1"),)),
    ]
    entities = [
        Entity(id="accuracy", label="accuracy", type="metric", generic=True),
        Entity(id="glue", label="GLUE", type="dataset"),
        Entity(id="lora", label="LoRA", type="technique", broader=("peft",), introduced_in="a"),
        Entity(id="peft", label="PEFT", type="technique", other_names=("efficient tuning",)),
    ]
    a, b, c = (paper.id for paper in papers)
    return KnowledgeGraph(
        papers={paper.id: paper for paper in papers},
        entities={entity.id: entity for entity in entities},
        edges=(
            edge(a, "accuracy", "uses"), edge(a, "glue", "uses"), edge(a, "lora", "proposes"),
            edge(b, "lora", "compares"), edge(c, "lora", "mentions"),
        ),
        claims={a: Claims("A secret contribution.", "A secret result.")},
        lineage=(Lineage(b, a, "lora"),),
        related={a: (Neighbour(b, 0.5, ("lora",)),), b: (Neighbour(a, 0.5, ("lora",)),), c: ()},
        themes={"lora": Theme(id="lora", label="LoRA", papers=(a, b), entities=("lora",))},
    )  # fmt: skip


@pytest.fixture
def positions(graph):
    return dict(zip(graph.papers, [(0.25, 0.25), (0.75, 0.25), (0.5, 0.9)], strict=True))


@pytest.fixture
def turtle(tmp_path):
    (tmp_path / "graph").mkdir()
    return tmp_path / "graph"


@pytest.fixture
def exported(graph, positions, turtle, tmp_path):
    """`exported("name.ext", ...)` writes the graph and returns the path."""

    def write(name, format=None, *, abstracts=True, empty=False, **options):
        settings = Settings(abstracts=abstracts)
        source = KnowledgeGraph(papers={}, entities={}, edges=()) if empty else graph
        write_turtle(source, settings, turtle, model_version="test")
        export(
            source, format, tmp_path / name, settings=settings, turtle=turtle, positions=positions, **options
        )
        return tmp_path / name

    return write
