"""What a graph is and what made it, in VoID and PROV. It names no time or path, so builds compare equal."""

from collections.abc import Iterator

from pyoxigraph import Literal, NamedNode, Triple

from kg.rdf.iris import Iris
from kg.rdf.literals import literal
from kg.rdf.namespaces import PREFIXES, term
from kg.records import KnowledgeGraph, Settings

_VOCABULARIES = ("kg", "dcterms", "schema", "skos")


def provenance(graph: KnowledgeGraph, settings: Settings, model_version: str) -> Iterator[Triple]:
    """The dataset, the build that generated it, and the release that ran the build."""
    from importlib.metadata import version  # 20 ms that a query need not pay

    base = Iris(settings.base_iri).base
    dataset, build, software = (NamedNode(base + name) for name in ("dataset", "build", "software"))
    statements: list[tuple[NamedNode, str, NamedNode | Literal]] = [
        (dataset, "rdf:type", term("void:Dataset")),
        (dataset, "rdf:type", term("prov:Entity")),
        (dataset, "void:uriSpace", Literal(base)),
        *((dataset, "void:vocabulary", NamedNode(PREFIXES[name].rstrip("#"))) for name in _VOCABULARIES),
        (dataset, "kg:paperCount", Literal(len(graph.papers))),
        (dataset, "kg:includesAbstracts", Literal(settings.abstracts)),
        (dataset, "prov:wasGeneratedBy", build),
        (build, "rdf:type", term("prov:Activity")),
        (build, "kg:modelVersion", Literal(model_version)),
        (build, "kg:minConfidence", literal(float(settings.min_confidence))),
        (build, "prov:wasAssociatedWith", software),
        (software, "rdf:type", term("prov:SoftwareAgent")),
        (software, "rdfs:label", Literal("paperkg")),
        (software, "schema:softwareVersion", Literal(version("paperkg"))),
    ]
    return (Triple(subject, term(predicate), value) for subject, predicate, value in statements)
