"""Finding a finished graph's entities: by a name that a user types, or by the terms of a draft."""

from collections import Counter

from kg.link.edges import make_edge
from kg.link.forms import NameReader
from kg.link.senses import SHORT_ABBREVIATION, candidates, rules_out
from kg.link.spelling import DATASET_TAILS, key_of
from kg.link.usages import Usage, read_usages
from kg.link.vocabulary import packaged_vocabulary
from kg.records import Edge, Entity, Extraction, KnowledgeGraph, Paper


class _NameIndex:
    """A graph's entities by the keys of their names, the most linked first."""

    def __init__(self, graph: KnowledgeGraph) -> None:
        self.entities = graph.entities
        self.by_key: dict[str, list[Entity]] = {}
        counts = Counter(edge.entity for edge in graph.edges)
        for entity in sorted(graph.entities.values(), key=lambda entity: -counts[entity.id]):
            for key in set(map(key_of, (entity.label, *entity.other_names))):
                self.by_key.setdefault(key, []).append(entity)


#: The index of the graph last asked about. Graphs hold dicts, so `functools.cache` cannot key on them.
_last_index: list[_NameIndex] = []


def _index_of(graph: KnowledgeGraph) -> _NameIndex:
    for index in _last_index:
        if index.entities is graph.entities:
            return index
    index = _NameIndex(graph)
    _last_index[:] = [index]
    return index


def find_entities(graph: KnowledgeGraph, name: str) -> list[Entity]:
    """The entities that go by a name in any spelling, or have it as their id; the most linked first."""
    name = " ".join(name.split())
    index = _index_of(graph)
    found = index.by_key.get(key_of(name), [])
    if exact := graph.entities.get(name):
        # An id picks one entity, unless it is also a plain name that others share.
        return [exact, *(other for other in found if other is not exact)] if name == exact.label else [exact]
    if not found and name:
        is_dataset = key_of(name.split()[-1]) in DATASET_TAILS
        read = NameReader(packaged_vocabulary()).name(name, {}, is_dataset)
        known = [graph.entities[entry.id] for entry in read.entries if entry.id in graph.entities]
        found = known or index.by_key.get(read.key, [])
    return list(found)


def link_draft(
    graph: KnowledgeGraph, text: str, extraction: Extraction, *, min_confidence: float
) -> tuple[Edge, ...]:
    """Edges from a text that is not in the graph to the graph's entities. Their `paper` is empty."""
    title, _, abstract = text.partition("\n")
    draft = Paper(title=title, abstract=abstract)
    usages: dict[str, list[Usage]] = {}
    for usage in read_usages(NameReader(packaged_vocabulary()), draft, extraction, min_confidence):
        if entity := _entity_of(usage, _index_of(graph)):
            usages.setdefault(entity.id, []).append(usage)
    return tuple(make_edge(entity, usages[entity], text) for entity in sorted(usages))


def _entity_of(usage: Usage, index: _NameIndex) -> Entity | None:
    entries = candidates(usage)
    if len(entries) > 1:
        entries = [entry for entry in entries if not rules_out(usage, entry.type)]
        if len(entries) != 1:
            return None
    if entries and entries[0].id in index.entities:
        return index.entities[entries[0].id]
    name = usage.name
    if not entries and (
        len(name.key) <= SHORT_ABBREVIATION or (usage.term.role == "proposes" and name.coded)
    ):
        return None
    named = index.by_key.get(key_of(name.text)) or index.by_key.get(name.key, [])
    fitting = [entity for entity in named if not rules_out(usage, entity.type)]
    return fitting[0] if len(fitting) == 1 else None
