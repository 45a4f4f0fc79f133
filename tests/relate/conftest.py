import random

import numpy as np
import pytest

from kg.records import Edge, Entity, KnowledgeGraph, Paper

FIELDS = ("astronomy", "botany", "cooking", "drumming", "ethics", "fencing", "geology", "heraldry")
VECTOR_SIZE = 48


def unit_vector(values):
    return (values / np.linalg.norm(values)).astype("<f2").tobytes()


def edge(paper, entity, role="studies"):
    return Edge(paper=paper, entity=entity, role=role, forms=(entity,), sentence="", confidence=0.9)


@pytest.fixture(scope="session")
def planted():
    """`planted(count, fields, branches)` gives a graph and vectors in which each field has its own words,
    direction and entities. A paper's id is `<field>-<branch>-<number>`; all papers report accuracy."""

    def make(count, fields=4, branches=1):
        words, noise = random.Random(0), np.random.default_rng(0)
        directions = noise.normal(size=(fields, VECTOR_SIZE))[:, None] + 0.7 * noise.normal(
            size=(fields, branches, VECTOR_SIZE)
        )
        entities = {"accuracy": Entity(id="accuracy", label="accuracy", type="metric", generic=True)}
        papers, vectors, edges = {}, {}, []
        for number in range(count):
            f, b = number % fields, number // fields % branches
            field, branch = FIELDS[f], f"{'abcdefgh'[b]}{f}ology"
            id = f"{field}-{b}-{number:04}"
            text = [f"{kind}x{words.randrange(30)}" for kind in (f"f{f}", f"b{f}{b}", "all") * 12]
            papers[id] = Paper(id=id, title=" ".join(text[:4]), abstract=" ".join(text[4:]))
            vectors[id] = unit_vector(directions[f, b] + 0.6 * noise.normal(size=VECTOR_SIZE))
            entities[field] = Entity(id=field, label=field, type="task")
            entities[branch] = Entity(id=branch, label=branch, type="task", broader=(field,))
            edges += [edge(id, "accuracy", "uses"), edge(id, branch if branches > 1 else field)]
        graph = KnowledgeGraph(
            papers=dict(sorted(papers.items())),
            entities=dict(sorted(entities.items())),
            edges=tuple(sorted(edges, key=lambda edge: (edge.paper, edge.entity))),
        )
        return graph, vectors

    return make


@pytest.fixture(scope="session")
def written():
    """`written({id: "entity entity:role …"}, {entity: {…}})` gives papers that differ only in their edges."""

    def make(named, facts=None):
        edges = [edge(id, *name.replace("_", " ").split(":")) for id in named for name in named[id].split()]
        facts = {edge.entity: {} for edge in edges} | (facts or {})
        graph = KnowledgeGraph(
            papers={id: Paper(id=id, title="Shared wording") for id in sorted(named)},
            entities={id: Entity(id=id, **{"label": id, "type": "task"} | facts[id]) for id in sorted(facts)},
            edges=tuple(edges),
        )
        return graph, dict.fromkeys(named, unit_vector(np.ones(VECTOR_SIZE)))

    return make
