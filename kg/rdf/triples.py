"""The mapping from the typed records to triples. `schema/ontology.ttl` defines each term."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from pyoxigraph import Literal, NamedNode, Triple

from kg.rdf.iris import Iris
from kg.rdf.literals import link, literal
from kg.rdf.namespaces import term
from kg.records import ROLES, Claims, Edge, Entity, KnowledgeGraph, Paper, Settings, Theme

#: What is said about one subject: each property, by prefixed name or IRI, with all its values.
Description = Iterator[tuple[str | NamedNode, Iterable[NamedNode | Literal]]]

#: The model's confidences are calibrated to about a hundredth; more digits would be noise.
CONFIDENCE_DIGITS = 2


def describe(subject: NamedNode, description: Description) -> Iterator[Triple]:
    """The triples of one subject, together, so that Turtle names the subject once."""
    for name, values in description:
        predicate = term(name) if isinstance(name, str) else name
        for value in values:
            yield Triple(subject, predicate, value)


def texts(*values: str) -> list[Literal]:
    """Each text once, and none for an empty one."""
    return [Literal(value) for value in dict.fromkeys(values) if value]


class GraphTriples:
    """Streams the triples of both files, in an order that depends on the graph's content alone."""

    def __init__(self, graph: KnowledgeGraph, settings: Settings) -> None:
        self._graph = graph
        self._with_text = settings.abstracts
        self._iris = iris = Iris(settings.base_iri)
        self._papers = {id: NamedNode(iris.paper(id)) for id in sorted(graph.papers)}
        self._entities = {id: NamedNode(iris.entity(id)) for id in sorted(graph.entities)}
        self._themes = {id: NamedNode(iris.theme(id)) for id in sorted(graph.themes)}
        self._edges: dict[str, list[Edge]] = defaultdict(list)
        for edge in sorted(graph.edges, key=lambda edge: (edge.paper, edge.entity)):
            self._edges[edge.paper].append(edge)
        self._origins: dict[str, set[str]] = defaultdict(set)
        for step in graph.lineage:
            self._origins[step.paper].add(step.origin)
        self._themes_of: dict[str, list[NamedNode]] = defaultdict(list)
        for id, node in self._themes.items():
            for paper in graph.themes[id].papers:
                self._themes_of[paper].append(node)

    def graph(self) -> Iterator[Triple]:
        """Papers, entities, themes, authors and the user's columns."""
        for id, node in self._papers.items():
            yield from describe(node, self._record(self._graph.papers[id]))
            yield from describe(node, self._findings(id))
        for id, node in self._entities.items():
            yield from describe(node, self._entity(self._graph.entities[id]))
        for id, node in self._themes.items():
            yield from describe(node, self._theme(self._graph.themes[id]))
        yield from self._authors()
        for name in sorted({name for paper in self._graph.papers.values() for name, _ in paper.fields}):
            node = NamedNode(Iris.field(name))
            yield Triple(node, term("rdf:type"), term("kg:Field"))
            yield Triple(node, term("kg:columnName"), Literal(name))

    def evidence(self) -> Iterator[Triple]:
        """One node for each edge from a paper to an entity."""
        for edges in self._edges.values():
            for edge in edges:
                node = NamedNode(self._iris.evidence(edge.paper, edge.entity))
                yield from describe(node, self._evidence(edge))

    def _record(self, paper: Paper) -> Description:
        yield "rdf:type", [term("kg:Paper")]
        yield "dcterms:identifier", [Literal(paper.id)]
        yield "kg:otherId", texts(*sorted(paper.other_ids))
        yield "dcterms:title", [Literal(paper.title)]
        if paper.title_is_made_up:
            yield "kg:titleIsMadeUp", [Literal(True)]
        if self._with_text:
            yield "dcterms:abstract", texts(paper.abstract)
        yield "dcterms:creator", map(NamedNode, dict.fromkeys(map(self._iris.author, paper.authors)))
        yield "kg:authorList", texts("; ".join(author.name for author in paper.authors))
        if paper.year is not None:
            yield "kg:year", [Literal(paper.year)]
        yield "kg:venue", texts(paper.venue)
        if paper.url:
            yield "schema:url", [link(paper.url)]
        yield "kg:doi", texts(paper.doi)
        yield "kg:arxivId", texts(paper.arxiv_id)
        yield "kg:openReviewId", texts(paper.openreview_id)
        yield "kg:code", dict.fromkeys(map(link, sorted(paper.code_urls)))
        for name, value in dict.fromkeys((name, literal(value)) for name, value in paper.fields):
            yield NamedNode(Iris.field(name)), [value]

    def _findings(self, id: str) -> Description:
        edges = self._edges.get(id, [])
        for role in ROLES:
            yield f"kg:{role}", [self._entities[edge.entity] for edge in edges if edge.role == role]
        yield "dcterms:subject", [self._entities[edge.entity] for edge in edges if edge.role != "mentions"]
        if self._with_text:
            claims = self._graph.claims.get(id, Claims())
            yield "kg:contribution", texts(claims.contribution)
            yield "kg:result", texts(claims.result)
        yield "kg:probablyBuildsOn", [self._papers[origin] for origin in sorted(self._origins.get(id, ()))]
        yield "kg:theme", self._themes_of.get(id, [])
        yield "kg:relatedTo", [self._papers[near.paper] for near in self._graph.related.get(id, ())]

    def _entity(self, entity: Entity) -> Description:
        names = texts(entity.label, *sorted(entity.other_names))
        yield "rdf:type", [term(f"kg:{entity.type.capitalize()}")]
        yield "skos:prefLabel", names[:1]
        yield "rdfs:label", names[:1]
        yield "skos:altLabel", names[1:]
        yield "kg:name", names
        yield "skos:broader", [self._entities[id] for id in sorted(entity.broader)]
        if entity.generic:
            yield "kg:generic", [Literal(True)]
        if entity.introduced_in is not None:
            yield "kg:probablyIntroducedIn", [self._papers[entity.introduced_in]]

    def _theme(self, theme: Theme) -> Description:
        yield "rdf:type", [term("kg:Theme")]
        yield "rdfs:label", [Literal(theme.label)]
        yield "kg:keyEntity", [self._entities[id] for id in theme.entities]
        if theme.parent is not None:
            yield "kg:parentTheme", [self._themes[theme.parent]]

    def _authors(self) -> Iterator[Triple]:
        names: dict[str, set[str]] = defaultdict(set)
        for author in {author for paper in self._graph.papers.values() for author in paper.authors}:
            names[self._iris.author(author)].add(author.name)
        for iri in sorted(names):
            # One ORCID can come with "J. Smith" and "Jane Smith": the fullest is the name.
            name, *others = sorted(names[iri], key=lambda name: (-len(name), name))
            node = NamedNode(iri)
            yield Triple(node, term("rdf:type"), term("kg:Author"))
            yield Triple(node, term("schema:name"), Literal(name))
            yield from (Triple(node, term("schema:alternateName"), other) for other in texts(*others))

    def _evidence(self, edge: Edge) -> Description:
        yield "rdf:type", [term("kg:Evidence")]
        yield "rdf:subject", [self._papers[edge.paper]]
        yield "rdf:predicate", [term(f"kg:{edge.role}")]
        yield "rdf:object", [self._entities[edge.entity]]
        yield "kg:text", texts(*edge.forms)
        if self._with_text:
            yield "kg:sentence", texts(edge.sentence)
        yield "kg:confidence", [literal(round(float(edge.confidence), CONFIDENCE_DIGITS))]
        if edge.corrected:
            yield "kg:corrected", [Literal(True)]
