"""`kg.Graph`: all that can be asked of a built graph. Each method imports what it alone needs."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kg.api.results import DraftEntity, Evidence, Hit, Related, Rows
from kg.api.stored import StoredGraph
from kg.errors import InputError, NotFoundError
from kg.filenames import TURTLE_FILES
from kg.folder.layout import PathLike
from kg.records import ROLES, Entity, Paper

if TYPE_CHECKING:
    import networkx as nx
    import rdflib

    from kg.api.nearness import Nearness
    from kg.api.profiles import EntityProfile, PaperProfile
    from kg.api.report import Progress, Report
    from kg.library.lookup import PaperFinder
    from kg.query import QueryResult
    from kg.rdf import Validation
    from kg.relate import Reviewer
    from kg.web import Network


#: A paper, or its id, DOI, URL or title.
PaperReference = Paper | str


class Graph(StoredGraph):
    """A graph in a folder: by default `$KG_GRAPH`, else `exports/graph`. Opening it loads nothing yet.

    A `.ttl` file, or a folder with nothing but the Turtle, can be queried and validated.
    """

    #: What `kg.build` did, if that is where this graph came from.
    report: Report | None = None

    def __repr__(self) -> str:
        if self._turtle_only:
            return f"<kg.Graph {self._folder.name!r}: Turtle only>"
        totals = self._current.manifest.totals
        return f"<kg.Graph {self._folder.name!r}: {totals.papers:,} papers, {totals.edges:,} edges>"

    @property
    def papers(self) -> Rows[Paper]:
        return Rows(Paper, self.records.papers.values())

    @property
    def entities(self) -> Rows[Entity]:
        return Rows(Entity, self.records.entities.values())

    def paper(self, reference: PaperReference) -> Paper:
        """The paper with this id, DOI, URL or title."""
        return self._finder.find(reference.id if isinstance(reference, Paper) else reference)

    def papers_about(self, name: str, *others: str) -> Rows[Paper]:
        """The papers that do more than mention each entity or its subtopics, the most focused first."""
        from kg.api.topics import papers_on_all
        from kg.link import find_entities

        topics = []
        for wanted in (name, *others):
            if not (entities := find_entities(self.records, wanted)):
                raise self._unknown("entity", wanted)
            topics.append([entity.id for entity in entities])
        return Rows(Paper, (self.records.papers[id] for id in papers_on_all(self.records, topics)))

    def find(self, name: str) -> list[Paper | Entity]:
        """All that goes by a name: one paper, or the entities of that name. Never empty."""
        from kg.link import find_entities

        if name in self.records.papers:
            return [self.records.papers[name]]
        found: list[Paper | Entity] = [*find_entities(self.records, name), *self._finder.matches(name)]
        if not found:
            raise self._unknown("paper or entity", name)
        return found

    def evidence(self, of: Paper | Entity | str | None = None) -> Rows[Evidence]:
        """The edges of a paper or an entity, or all edges, each with its sentence; strongest role first."""
        graph = self.records
        things = self.find(of) if isinstance(of, str) else [of]
        papers = {thing.id for thing in things if isinstance(thing, Paper)}
        entities = {thing.id for thing in things if isinstance(thing, Entity)}
        edges = (
            edge for edge in graph.edges if of is None or edge.paper in papers or edge.entity in entities
        )
        ranked = sorted(edges, key=lambda edge: (ROLES.index(edge.role), -edge.confidence))
        return Rows(Evidence, (Evidence.of(edge, graph) for edge in ranked))

    def show(self, name: str) -> list[PaperProfile | EntityProfile]:
        """All that the graph knows about each paper or entity that goes by a name."""
        from kg.api.profiles import entity_profile, paper_profile

        return [
            paper_profile(thing, self.evidence(thing), self.records)
            if isinstance(thing, Paper)
            else entity_profile(thing, self.evidence(thing), self.records)
            for thing in self.find(name)
        ]

    def search(self, text: str, *, top: int | None = None) -> Rows[Hit]:
        """The entities, then the papers, that have these words; at most `top` of each, best first."""
        from kg.api.searching import search_entities, search_papers

        if not text.strip():
            raise InputError("There is nothing to search for. Give a name or a few words.")
        _check_top(top)
        entities = search_entities(self.records, text)
        return Rows(
            Hit, [*entities[:top], *search_papers(self.records, text, self._finder.matches(text))[:top]]
        )

    def query(self, text: str | Path, /, *, timeout: float | None = None, **parameters: Any) -> QueryResult:
        """Run SPARQL text, a `.rq` file or a packaged query. A `timeout` of 0 lifts the time limit."""
        from kg.api.querying import answer

        return answer(self, text, parameters, timeout)

    def related(
        self, paper: PaperReference | None = None, *, text: str | None = None, top: int = 10
    ) -> Rows[Related]:
        """The papers nearest to one of the graph's, or to the text of a draft, with what they share."""
        _check_top(top)
        nearest = self._nearness.neighbours(self._subject(paper, text), top)
        return Rows(Related, (Related.of(neighbour, self.records) for neighbour in nearest))

    def reviewers(
        self,
        paper: PaperReference | None = None,
        *,
        text: str | None = None,
        authors: Iterable[str] = (),
        top: int = 10,
    ) -> Rows[Reviewer]:
        """Authors of the nearest papers, without the paper's own, those named, and their co-authors."""
        from kg.relate import Reviewer

        _check_top(top)
        names = [authors] if isinstance(authors, str) else authors
        return Rows(Reviewer, self._nearness.reviewers(self._subject(paper, text), names, top))

    def entities_in(self, text: str) -> Rows[DraftEntity]:
        """The graph's entities that a draft names."""
        edges = self._nearness.draft(text).edges
        return Rows(DraftEntity, (DraftEntity.of(edge, self.records) for edge in edges))

    def network(self, name: str, *others: str) -> Network:
        """The network around some papers and entities. It shows inline in Jupyter, and can be saved."""
        from kg.web import network_around

        ids = [thing.id for wanted in (name, *others) for thing in self.find(wanted)]
        return network_around(self.records, ids, self.settings)

    def export(
        self, format: str | None, path: PathLike, *, papers: Iterable[PaperReference] | None = None
    ) -> list[Path]:
        """Write the graph in another format, and return the files. `papers` limits a table or BibTeX."""
        from kg.export import export

        ids = None if papers is None else self._ids(papers)
        with self._turtle() as turtle:
            return export(
                self.records,
                format,
                Path(path).expanduser(),
                settings=self.settings,
                turtle=turtle,
                positions=self.positions,
                papers=ids,
                protected=self._folder.own_paths(),
            )

    def to_bibtex(self, papers: Iterable[PaperReference] | None = None) -> str:
        """An entry, without its abstract, for each of these papers or for all."""
        from kg.export import to_bibtex

        known = self.records.papers
        return to_bibtex(known[id] for id in (known if papers is None else self._ids(papers)))

    def validate(self) -> Validation:
        """Check the Turtle files against the ontology's shapes."""
        from kg.rdf import validate

        with self._turtle() as turtle:
            return validate(turtle)

    def to_networkx(self) -> nx.MultiDiGraph:
        """Papers, entities and authors as a networkx graph, with their places on the map."""
        from kg.export import to_networkx

        return to_networkx(self.records, self.positions, abstracts=self.settings.abstracts)

    def to_rdflib(self) -> rdflib.Graph:
        """Both Turtle files as one rdflib graph."""
        import rdflib

        graph = rdflib.Graph()
        with self._turtle() as turtle:
            for file in [turtle] if turtle.is_file() else (turtle / name for name in TURTLE_FILES):
                graph.parse(file, format="turtle")
        return graph

    def remove(self, *papers: PaperReference, progress: Progress | None = None) -> Report:
        """Take papers out, with whatever only they supported: all of them or, if one is not found, none."""
        from kg.api.removing import remove_papers

        references = [paper.id if isinstance(paper, Paper) else paper for paper in papers]
        report = remove_papers(self._folder, references, progress)
        self._refresh()
        return report

    def _ids(self, papers: Iterable[PaperReference]) -> list[str]:
        """Each once, in the given order."""
        references = [papers] if isinstance(papers, PaperReference) else papers
        return list(dict.fromkeys(self.paper(reference).id for reference in references))

    def _subject(self, paper: PaperReference | None, text: str | None) -> Paper | str:
        if paper is not None and text is None:
            return self.paper(paper)
        if text is not None and paper is None:
            return text
        raise InputError("Give either a paper or the text of a draft.")

    def _unknown(self, kind: str, name: str) -> NotFoundError:
        from kg.query.lookup import did_you_mean

        hits = [hit for hit in self.search(name, top=2) if hit.kind != "paper" or kind != "entity"]
        near = " or ".join(repr(hit.id if hit.kind == "paper" else hit.label) for hit in hits)
        names = [text for one in self.records.entities.values() for text in (one.label, *one.other_names)]
        if kind != "entity":
            names += (text for one in self.records.papers.values() for text in (one.id, one.title))
        advice = (
            f" Did you mean {near}?"
            if near
            else did_you_mean(name, names) or " Look for it with `kg search`."
        )
        return NotFoundError(f"No {kind} goes by {name!r}.{advice}")

    @cached_property
    def _nearness(self) -> Nearness:
        from kg.api.nearness import Nearness

        return Nearness(self, self._current.manifest.model_version)

    @cached_property
    def _finder(self) -> PaperFinder:
        from kg.library.lookup import PaperFinder

        return PaperFinder(self.records.papers.values())


def _check_top(top: int | None) -> None:
    if top is not None and top < 1:
        raise InputError(f"The number of results must be at least 1, not {top}.")
