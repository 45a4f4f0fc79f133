"""The mapping from the typed records to triples. `schema/ontology.ttl` defines each term."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from kg.rdf.iris import Iris
from kg.rdf.namespaces import PREFIXES
from kg.rdf.notation import Description, link, literal, node, paragraph, text, texts
from kg.records import ROLES, Claims, Edge, Entity, KnowledgeGraph, Paper, Settings, Theme

#: The model's confidences are calibrated to about a hundredth; more digits would be noise.
CONFIDENCE_DIGITS = 2


def _flag(is_set: bool) -> list[str]:
    return ["true"] if is_set else []


class GraphTriples:
    """Streams the paragraphs of both files, in an order that depends on the graph's content alone."""

    def __init__(self, graph: KnowledgeGraph, settings: Settings) -> None:
        self._graph = graph
        self._with_text = settings.abstracts
        self._iris = iris = Iris(settings.base_iri)
        self.prefixes = prefixes = PREFIXES | iris.prefixes
        self._papers = {id: node(iris.paper(id), "paper", prefixes) for id in sorted(graph.papers)}
        self._entities = {id: node(iris.entity(id), "entity", prefixes) for id in sorted(graph.entities)}
        authors = {author for paper in graph.papers.values() for author in paper.authors}
        self._authors = {author: node(iris.author(author), "author", prefixes) for author in authors}
        columns = {name for paper in graph.papers.values() for name, _ in paper.fields}
        self._fields = {name: node(iris.field(name), "field", prefixes) for name in sorted(columns)}
        self._edges: dict[str, list[Edge]] = defaultdict(list)
        for edge in sorted(graph.edges, key=lambda edge: (edge.paper, edge.entity)):
            self._edges[edge.paper].append(edge)
        self._origins: dict[str, set[str]] = defaultdict(set)
        for step in graph.lineage:
            self._origins[step.paper].add(step.origin)

    def graph(self) -> Iterator[str]:
        """Papers, entities, authors and the user's columns."""
        for id, subject in self._papers.items():
            yield paragraph(subject, [*self._record(self._graph.papers[id]), *self._findings(id)])
        for id, subject in self._entities.items():
            yield paragraph(subject, self._entity(self._graph.entities[id]))
        names: dict[str, set[str]] = defaultdict(set)
        for author, subject in self._authors.items():
            names[subject].add(author.name)
        for subject in sorted(names):
            yield paragraph(subject, self._author(names[subject]))
        for name, subject in self._fields.items():
            yield paragraph(subject, [("a", ["kg:Field"]), ("kg:columnName", [text(name)])])

    def relations(self, related: KnowledgeGraph) -> Iterator[str]:
        """The themes and related papers that have since been found for the same graph."""
        themes = {id: node(self._iris.theme(id), "theme", self.prefixes) for id in sorted(related.themes)}
        themes_of: dict[str, list[str]] = defaultdict(list)
        for id, subject in themes.items():
            yield paragraph(subject, self._theme(related.themes[id], themes))
            for paper in related.themes[id].papers:
                themes_of[paper].append(subject)
        for id, subject in self._papers.items():
            nearest = [self._papers[near.paper] for near in related.related.get(id, ())]
            if nearest or themes_of[id]:
                yield paragraph(subject, [("kg:theme", themes_of[id]), ("kg:relatedTo", nearest)])

    def evidence(self) -> Iterator[str]:
        """One node for each edge from a paper to an entity."""
        for edges in self._edges.values():
            for edge in edges:
                yield self._evidence(edge)

    def _record(self, paper: Paper) -> Description:
        yield "a", ["kg:Paper"]
        yield "dcterms:identifier", [text(paper.id)]
        yield "kg:otherId", texts(*sorted(paper.other_ids))
        yield "dcterms:title", [text(paper.title)]
        yield "kg:titleIsMadeUp", _flag(paper.title_is_made_up)
        if self._with_text:
            yield "dcterms:abstract", texts(paper.abstract)
        yield "dcterms:creator", dict.fromkeys(self._authors[author] for author in paper.authors)
        yield "kg:authorList", texts("; ".join(author.name for author in paper.authors))
        if paper.year is not None:
            yield "kg:year", [literal(paper.year)]
        yield "kg:venue", texts(paper.venue)
        if paper.url:
            yield "schema:url", [link(paper.url)]
        yield "kg:doi", texts(paper.doi)
        yield "kg:arxivId", texts(paper.arxiv_id)
        yield "kg:openReviewId", texts(paper.openreview_id)
        yield "kg:code", dict.fromkeys(link(url) for url in sorted(paper.code_urls) if url)
        values: dict[str, set[str]] = defaultdict(set)
        for name, value in paper.fields:
            values[name].add(literal(value))
        for name in sorted(values):
            yield self._fields[name], sorted(values[name])

    def _findings(self, id: str) -> Description:
        edges = self._edges.get(id, [])
        for role in ROLES:
            yield f"kg:{role}", [self._entities[edge.entity] for edge in edges if edge.role == role]
        subjects = [edge.entity for edge in edges if edge.role != "mentions"]
        yield "dcterms:subject", [self._entities[id] for id in subjects]
        yield "kg:topic", [self._entities[id] for id in sorted(self._with_broader(subjects))]
        if self._with_text:
            claims = self._graph.claims.get(id, Claims())
            yield "kg:contribution", texts(claims.contribution)
            yield "kg:result", texts(claims.result)
        yield "kg:probablyBuildsOn", [self._papers[origin] for origin in sorted(self._origins.get(id, ()))]

    def _with_broader(self, entities: Iterable[str]) -> set[str]:
        found, level = set[str](), set(entities)
        while level:
            found |= level
            level = {above for id in level for above in self._graph.entities[id].broader} - found
        return found

    def _entity(self, entity: Entity) -> Description:
        names = texts(entity.label, *sorted(entity.other_names))
        yield "a", [f"kg:{entity.type.capitalize()}"]
        yield "skos:prefLabel", names[:1]
        yield "rdfs:label", names[:1]
        yield "skos:altLabel", names[1:]
        yield "kg:name", names
        yield "skos:broader", [self._entities[id] for id in sorted(entity.broader)]
        yield "kg:generic", _flag(entity.generic)
        if entity.introduced_in is not None:
            yield "kg:probablyIntroducedIn", [self._papers[entity.introduced_in]]

    def _theme(self, theme: Theme, themes: Mapping[str, str]) -> Description:
        yield "a", ["kg:Theme"]
        yield "rdfs:label", [text(theme.label)]
        yield "kg:keyEntity", [self._entities[id] for id in theme.entities]
        if theme.parent is not None:
            yield "kg:parentTheme", [themes[theme.parent]]

    @staticmethod
    def _author(names: set[str]) -> Description:
        # One ORCID can come with "J. Smith" and "Jane Smith": the fullest is the name.
        name, *others = sorted(names, key=lambda name: (-len(name), name))
        yield "a", ["kg:Author"]
        yield "schema:name", [text(name)]
        yield "schema:alternateName", texts(*others)

    def _evidence(self, edge: Edge) -> str:
        """Written out, since these are two in five of all triples and `paragraph` takes twice as long."""
        subject = node(self._iris.evidence(edge.paper, edge.entity), "evidence", self.prefixes)
        lines = [
            f"\n{subject} a kg:Evidence",
            f"rdf:subject {self._papers[edge.paper]}",
            f"rdf:predicate kg:{edge.role}",
            f"rdf:object {self._entities[edge.entity]}",
        ]
        if forms := texts(*edge.forms):
            lines.append(f"kg:text {', '.join(forms)}")
        if self._with_text and edge.sentence:
            lines.append(f"kg:sentence {text(edge.sentence)}")
        lines.append(f"kg:confidence {edge.confidence:.{CONFIDENCE_DIGITS}f}")
        if edge.corrected:
            lines.append("kg:corrected true")
        return " ;\n    ".join(lines) + " .\n"
