"""Papers are text with marked terms: `[type role | form | form]` stands for its first form."""

import re

import pytest
from msgspec.structs import replace

from kg.extract.abbreviations import abbreviations_in
from kg.link import link, read_corrections
from kg.records import ENTITY_TYPES, Extraction, Paper, Term

MARK = re.compile(r"\[(\w+) (\w+)(?: ([\d.]+))? \| ([^\]]+)\]")


def extracted(marked, **fields):
    """A paper and its extraction, as a perfect model would give it. A line break ends the title."""
    title, _, abstract = MARK.sub(lambda mark: mark[4].split(" | ")[0], marked).rpartition("\n")
    paper = Paper(title=title, abstract=abstract, title_is_made_up=not title, **fields)
    text = paper.text
    sentences = tuple(match.span() for match in re.finditer(r"\S.*?(?:[.?!](?= [A-Z])|$)", text, re.M))
    terms = []
    for kind, role, confidence, names in MARK.findall(marked):
        forms = tuple(names.split(" | "))
        mentions = sorted(m.span() for f in forms for m in re.finditer(rf"(?<!\w){re.escape(f)}(?!\w)", text))
        sentence = next(span for span in sentences if span[0] <= mentions[0][0] < span[1])
        scores = tuple(0.96 if other == kind else 0.01 for other in ENTITY_TYPES)
        terms.append(Term(forms, kind, role, float(confidence or 0.9), scores, tuple(mentions), sentence))
    return paper, Extraction(tuple(terms), sentences, tuple(abbreviations_in(text)), b"")


class Linked:
    """A linked graph, with short ways to ask about it."""

    def __init__(self, graph):
        self.graph = graph

    def edge(self, paper, form=None):
        (edge,) = (e for e in self.graph.edges if e.paper == paper and (form is None or form in e.forms))
        return edge

    def entity(self, paper, form=None):
        return self.graph.entities[self.edge(paper, form).entity]

    def ancestors(self, entity):
        parents = [self.graph.entities[parent] for parent in entity.broader]
        return {parent.label for parent in parents}.union(*map(self.ancestors, parents))

    @property
    def labels(self):
        return {self.graph.entities[edge.entity].label for edge in self.graph.edges}


@pytest.fixture(scope="session")
def extraction_of():
    return extracted


@pytest.fixture(scope="session")
def linked(tmp_path_factory):
    """`linked(a="text", b=("text", year), rules="TOML")` links papers under those ids."""

    def run(rules="", min_confidence=0.5, **texts):
        path = tmp_path_factory.getbasetemp() / "corrections.toml"
        path.write_text(rules, "utf-8")
        papers, extractions = [], {}
        for name, given in texts.items():
            text, year = given if isinstance(given, tuple) else (given, 2024)
            paper, extractions[name] = extracted(text, id=name, year=year)
            papers.append(replace(paper, doi=f"10.1000/{name}"))
        return Linked(
            link(papers, extractions, corrections=read_corrections(path), min_confidence=min_confidence)
        )

    return run
