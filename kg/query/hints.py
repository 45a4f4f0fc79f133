"""Remarks on queries that are valid but cannot be what was meant."""

from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from functools import cache
from itertools import pairwise

from pyoxigraph import Literal, NamedNode, Store, parse

from kg.errors import NotFoundError
from kg.query import lookup
from kg.query.tokens import Token
from kg.rdf.namespaces import PREFIXES, schema_file, term

#: Terms of other vocabularies that the graph is written in, which people look for under kg:.
_BORROWED = {
    "title": "dcterms:title", "abstract": "dcterms:abstract", "author": "dcterms:creator",
    "creator": "dcterms:creator", "id": "dcterms:identifier", "identifier": "dcterms:identifier",
    "subject": "dcterms:subject", "about": "kg:topic", "url": "schema:url", "label": "rdfs:label",
    "broader": "skos:broader", "method": "kg:Technique", "model": "kg:Technique",
}  # fmt: skip
#: Each remark may scan every name in the graph.
_MOST_NAMES_CHECKED = 3


@cache
def ontology_terms() -> frozenset[str]:
    """The local names that the ontology defines."""
    subjects = {quad.subject for quad in parse(path=schema_file("ontology.ttl"))}
    iris = (subject.value for subject in subjects if isinstance(subject, NamedNode))
    return frozenset(iri.removeprefix(PREFIXES["kg"]) for iri in iris if iri.startswith(PREFIXES["kg"]))


def _local_names(tokens: list[Token], prefixes: Mapping[str, str], namespace: str) -> list[str]:
    names = []
    for token in tokens:
        prefix, _, local = token.text.partition(":")
        iri = token.text[1:-1] if token.kind == "iri" else ""
        if token.kind == "name" and prefix in prefixes:
            iri = prefixes[prefix] + local.replace("\\", "")
        if iri.startswith(namespace) and iri != namespace:
            names.append(iri.removeprefix(namespace))
    return list(dict.fromkeys(names))


def unknown_terms(store: Store, tokens: list[Token], prefixes: Mapping[str, str]) -> Iterator[str]:
    """A line for each term in kg: that the ontology lacks, and each column that the graph lacks."""
    for name in _local_names(tokens, prefixes, PREFIXES["kg"]):
        if name not in ontology_terms():
            known = {term.lower(): f"kg:{term}" for term in sorted(ontology_terms())} | _BORROWED
            close = get_close_matches(name.lower(), known, 1)
            yield f"The ontology has no kg:{name}." + (f" Did you mean {known[close[0]]}?" if close else "")
    if names := _local_names(tokens, prefixes, PREFIXES["field"]):
        fields = store.quads_for_pattern(None, term("kg:columnName"), None)
        columns = sorted(str(quad.subject)[1:-1].removeprefix(PREFIXES["field"]) for quad in fields)
        for name in names:
            if name not in columns:
                close = get_close_matches(name, columns, 1)
                yield f"The graph has no field:{name}." + (
                    f" Did you mean field:{close[0]}?" if close else ""
                )


def unknown_names(store: Store, tokens: list[Token]) -> Iterator[str]:
    """A line for each `kg:name "…"` that matches nothing as it is spelt."""
    strings = [b.text[1:-1] for a, b in pairwise(tokens) if a.text == "kg:name" and b.kind == "string"]
    plain = [name for name in dict.fromkeys(strings) if name and not {"\\", '"'} & set(name)]
    for name in plain[:_MOST_NAMES_CHECKED]:
        try:
            spellings = lookup.entity_names(store, name)
        except NotFoundError as error:
            yield str(error)
        else:
            if spellings != [Literal(name)]:
                yield f"No entity is spelt {name!r}. Did you mean {spellings[0].value!r}?"
