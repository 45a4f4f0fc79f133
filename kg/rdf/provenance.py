"""What a graph is and what made it, in VoID and PROV. It names no time or path, so builds compare equal."""

from collections.abc import Iterator

from kg.rdf.iris import Iris
from kg.rdf.namespaces import PREFIXES
from kg.rdf.notation import literal, paragraph, text
from kg.records import KnowledgeGraph, Settings

_VOCABULARIES = ("kg", "dcterms", "schema", "skos")


def provenance(graph: KnowledgeGraph, settings: Settings, model_version: str) -> Iterator[str]:
    """The dataset, the build that generated it, and the release that ran the build."""
    from importlib.metadata import version  # 20 ms that a query need not pay

    base = Iris(settings.base_iri).base
    dataset, build, software = (f"<{base}{name}>" for name in ("dataset", "build", "software"))
    descriptions = {
        dataset: {
            "a": ["void:Dataset", "prov:Entity"],
            "void:uriSpace": [text(base)],
            "void:vocabulary": [f"<{PREFIXES[name].rstrip('#')}>" for name in _VOCABULARIES],
            "kg:paperCount": [literal(len(graph.papers))],
            "kg:includesAbstracts": [literal(settings.abstracts)],
            "prov:wasGeneratedBy": [build],
        },
        build: {
            "a": ["prov:Activity"],
            "kg:modelVersion": [text(model_version)],
            "kg:minConfidence": [literal(float(settings.min_confidence))],
            "prov:wasAssociatedWith": [software],
        },
        software: {
            "a": ["prov:SoftwareAgent"],
            "rdfs:label": [text("paperkg")],
            "schema:softwareVersion": [text(version("paperkg"))],
        },
    }
    return (paragraph(subject, description.items()) for subject, description in descriptions.items())
