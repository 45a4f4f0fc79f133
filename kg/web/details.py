"""What the page reads after it has drawn: abstracts, evidence and related papers. details.js reads it."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct

from kg.citation import EntryType, entry_type
from kg.records import Claims, Edge, KnowledgeGraph, Paper, Span
from kg.web.capacity import Contents

#: A span of the paper's text wherever the sentence can be found there, which saves writing it again.
Sentence = Span | str


class EvidenceRow(Struct, frozen=True, array_like=True, gc=False):
    sentence: Sentence
    percent_sure: int
    corrected: bool
    mentions: tuple[Span, ...]


class RelatedRow(Struct, frozen=True, array_like=True, gc=False):
    paper: int
    shared: list[int]


class Details(Struct, frozen=True, kw_only=True, rename="camel"):
    url: str
    doi: str
    arxiv_id: str
    entry_type: EntryType
    code_urls: tuple[str, ...]
    other_ids: tuple[str, ...]
    abstract: str
    contribution: Sentence
    result: Sentence
    #: One for each of the paper's edges.
    evidence: list[EvidenceRow]
    related: list[RelatedRow]
    #: Each paper that it probably builds on, with the entity that joins them.
    origins: list[tuple[int, int]]


def _located(sentence: str, text: str) -> Sentence:
    start = text.find(sentence) if sentence else -1
    return sentence if start < 0 else (start, start + len(sentence))


def _evidence(paper: Paper, edges: list[Edge], with_text: bool) -> list[EvidenceRow]:
    text = paper.text
    return [
        EvidenceRow(
            _located(edge.sentence, text) if with_text else "",
            round(100 * edge.confidence),
            edge.corrected,
            edge.mentions if with_text else (),
        )
        for edge in edges
    ]


def details(graph: KnowledgeGraph, contents: Contents) -> Iterator[Details]:
    """Each paper's details, in the order of `contents.papers`."""
    papers, entities = contents.paper_places, contents.entity_places
    origins = defaultdict(list)
    for step in graph.lineage:
        if step.origin in papers and step.paper in papers:
            origins[step.paper].append((papers[step.origin], entities[step.entity]))
    for paper, edges in zip(contents.papers, contents.edges, strict=True):
        claims = graph.claims.get(paper.id, Claims()) if contents.abstracts else Claims()
        yield Details(
            url=paper.url,
            doi=paper.doi,
            arxiv_id=paper.arxiv_id,
            entry_type=entry_type(paper),
            code_urls=paper.code_urls,
            other_ids=paper.other_ids,
            abstract=paper.abstract if contents.abstracts else "",
            contribution=_located(claims.contribution, paper.text),
            result=_located(claims.result, paper.text),
            evidence=_evidence(paper, edges, contents.abstracts),
            related=[
                RelatedRow(papers[near.paper], [entities[id] for id in near.shared if id in entities])
                for near in graph.related.get(paper.id, ())
                if near.paper in papers
            ],
            origins=origins[paper.id],
        )
