"""`kg.Graph`: all that can be asked of a built graph. Each method imports what it alone needs."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kg.api.results import Evidence, Hit, Related, Rows
from kg.api.stored import StoredGraph
from kg.errors import InputError, KgError, NotFoundError
from kg.folder.layout import PAGE, TURTLE_FILES, PathLike
from kg.records import ROLES, Entity, Neighbour, Paper

if TYPE_CHECKING:
    import networkx as nx
    import rdflib

    from kg.api.profiles import EntityProfile, PaperProfile
    from kg.api.report import Progress, Report
    from kg.library.lookup import PaperFinder
    from kg.query import QueryResult
    from kg.rdf import Validation
    from kg.relate import Similarity
    from kg.web import Network


class Graph(StoredGraph):
    """A graph in a folder: by default `$KG_GRAPH`, else `exports/graph`. Opening it loads nothing yet."""

    def __init__(self, folder: PathLike | None = None, *, report: Report | None = None) -> None:
        super().__init__(folder)
        #: What `kg.build` did, if that is where this graph came from.
        self.report = report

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

    def paper(self, reference: str) -> Paper:
        """The paper with this id, DOI, URL or title."""
        return self._finder.find(reference)

    def find(self, name: str) -> list[Paper | Entity]:
        """All that goes by a name: one paper, or the entities of that name. Never empty."""
        from kg.link import find_entities

        if name in self.records.papers:
            return [self.records.papers[name]]
        found: list[Paper | Entity] = [*find_entities(self.records, name), *self._finder.matches(name)]
        if not found:
            near = ", ".join(
                repr(hit.id if hit.kind == "paper" else hit.label) for hit in self.search(name, top=2)
            )
            advice = f"Did you mean one of {near}?" if near else "Look for it with `kg search`."
            raise NotFoundError(f"No paper or entity goes by {name!r}. {advice}")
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
        entities = search_entities(self.records, text)
        return Rows(
            Hit, [*entities[:top], *search_papers(self.records, text, self._finder.matches(text))[:top]]
        )

    def query(self, text: str | Path, /, *, timeout: float | None = None, **parameters: Any) -> QueryResult:
        """Run SPARQL text, a `.rq` file or a packaged query. A `timeout` of 0 lifts the time limit."""
        from kg.query import DEFAULT_TIMEOUT, run_query

        limit = DEFAULT_TIMEOUT if timeout is None else timeout
        try:
            return run_query(self.index_path, text, parameters=parameters, timeout=limit)
        except KgError:
            if not self.mend_index():
                raise
        return run_query(self.index_path, text, parameters=parameters, timeout=limit)

    def related(
        self, paper: Paper | str | None = None, *, text: str | None = None, top: int = 10
    ) -> Rows[Related]:
        """The papers nearest to one of the graph's, or to the text of a draft, with what they share."""
        nearest, graph = self.neighbours(paper, text=text, top=top), self.records
        return Rows(Related, (Related.of(neighbour, graph) for neighbour in nearest))

    def neighbours(
        self, paper: Paper | str | None = None, *, text: str | None = None, top: int = 10
    ) -> tuple[Neighbour, ...]:
        """Like `related`, with ids in place of titles and labels."""
        if top < 1:
            raise InputError(f"The number of related papers must be at least 1, not {top}.")
        if text is not None and paper is None:
            from kg.api.drafts import read_draft

            draft = read_draft(text, self.records, self.settings, self._current.manifest.model_version)
            return self.similarity.to_draft(draft.text, draft.vector, draft.edges, top)
        if text is not None or paper is None:
            raise InputError("Give either a paper or the text of a draft.")
        id = self.paper(paper if isinstance(paper, str) else paper.id).id
        stored = self.records.related.get(id, ())
        return stored[:top] if top <= len(stored) else self.similarity.to_paper(id, top)

    def network(self, *names: str) -> Network:
        """The network around some papers and entities. It shows inline in Jupyter, and can be saved."""
        from kg.web import network_around

        ids = [thing.id for name in names for thing in self.find(name)]
        return network_around(self.records, ids, self.settings)

    def export(
        self, format: str | None, path: PathLike, *, papers: Iterable[str] | None = None
    ) -> list[Path]:
        """Write the graph in another format, and return the files. `papers` limits a table or BibTeX."""
        from kg.export import export
        from kg.link import CORRECTIONS_FILE

        ids = None if papers is None else [self.paper(reference).id for reference in papers]
        own = [self.path / name for name in (*TURTLE_FILES, PAGE, CORRECTIONS_FILE)]
        own += self._folder.library, self._folder.private
        with self.turtle() as turtle:
            return export(
                self.records,
                format,
                Path(path),
                settings=self.settings,
                turtle=turtle,
                positions=self.positions,
                papers=ids,
                protected=own,
            )

    def validate(self) -> Validation:
        """Check the Turtle files against the ontology's shapes."""
        from kg.rdf import validate

        with self.turtle() as turtle:
            return validate(turtle)

    def to_networkx(self) -> nx.MultiDiGraph:
        """Papers, entities and authors as a networkx graph, with their places on the map."""
        from kg.export import to_networkx

        return to_networkx(self.records, self.positions, abstracts=self.settings.abstracts)

    def to_rdflib(self) -> rdflib.Graph:
        """Both Turtle files as one rdflib graph."""
        import rdflib

        graph = rdflib.Graph()
        with self.turtle() as turtle:
            for name in TURTLE_FILES:
                graph.parse(turtle / name, format="turtle")
        return graph

    def remove(self, *references: str, progress: Progress | None = None) -> Report:
        """Take papers out, with whatever only they supported: all of them or, if one is not found, none."""
        from kg.api.removing import remove_papers

        report = remove_papers(self._folder, references, progress)
        self._refresh()
        return report

    @cached_property
    def similarity(self) -> Similarity:
        from kg.relate import Similarity

        vectors = self.vectors
        return Similarity(self.records, vectors)

    @cached_property
    def _finder(self) -> PaperFinder:
        from kg.library.lookup import PaperFinder

        return PaperFinder(self.records.papers.values())
