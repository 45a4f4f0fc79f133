"""Applying the user's corrections to the nodes."""

import logging
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from kg.link.corrections import Add, Ban, Broader, Corrections, Drop, Merge, Rename, Retype, Rule, Split, Term
from kg.link.nodes import Node, Nodes
from kg.link.references import NoMatch, References
from kg.link.spelling import key_of
from kg.link.spotting import name_pattern, stated_usage
from kg.link.usages import Usage
from kg.records import EntityType, Extraction, Paper


def apply_corrections(
    corrections: Corrections, nodes: Nodes, papers: Sequence[Paper], extractions: Mapping[str, Extraction]
) -> None:
    """Carry out each rule. One that matches nothing is reported and passed over: its paper may come later."""
    editor = _Editor(nodes, papers, extractions)
    for rule in corrections.rules:
        try:
            editor.apply(rule)
        except NoMatch as problem:
            kind = type(rule).__name__.lower()
            logging.getLogger("kg").warning("%s: in [[%s]]: %s.", rule.place, kind, problem)


class _Editor:
    def __init__(self, nodes: Nodes, papers: Sequence[Paper], extractions: Mapping[str, Extraction]) -> None:
        self._nodes, self._papers, self._extractions = nodes, papers, extractions
        self._find = References(nodes, papers)

    def apply(self, rule: Rule) -> None:
        match rule:
            case Term():
                self._add_term(rule)
            case Split():
                self._split(rule)
            case Merge():
                self._merge(rule)
            case Rename():
                self._relabel(self._find.entity(rule.name), rule.to)
            case Retype():
                self._find.entity(rule.name).type = rule.type
            case Add():
                self._add_edge(rule)
            case Drop():
                paper = self._find.paper(rule.paper)
                node = self._find.entity(rule.entity, among=[paper])
                node.usages = [usage for usage in node.usages if usage.paper is not paper]
            case Broader():
                node = self._find.entity(rule.name)
                parents = [self._find_or_make(name, node.type) for name in rule.parents]
                node.parents, node.parents_set_at = parents, rule.place
            case Ban():
                self._ban(rule)

    def _add_term(self, rule: Term) -> None:
        names = (rule.name, *rule.other_names)
        node = self._find_or_make(rule.name, rule.type)
        for name in rule.other_names:
            for other in self._find.entities(name):
                if other is not node and not other.entry and not other.proposal:
                    self._absorb(node, other)
        node.type, node.generic = rule.type, rule.generic
        self._relabel(node, rule.name, names)
        pattern = name_pattern(names)
        role = rule.role or ("studies" if rule.type in ("task", "concept") else "uses")
        linked = {usage.paper.id for usage in node.usages}
        for paper in self._papers:
            if paper.id not in linked and pattern.search(paper.text):
                node.usages.append(stated_usage(paper, self._extractions[paper.id], pattern, node, role))

    def _split(self, rule: Split) -> None:
        papers = [self._find.paper(reference) for reference in rule.papers]
        source = self._find.entity(rule.name, among=papers)
        key, ids = key_of(rule.name), {paper.id for paper in papers}
        leaving, staying = list[Usage](), list[Usage]()
        for usage in source.usages:
            leaves = usage.paper.id in ids if ids else key in map(key_of, usage.term.forms)
            (leaving if leaves else staying).append(usage)
        if not papers and not rule.into and key == key_of(source.label):
            raise NoMatch(f"{rule.name!r} is the entity's label; give another of its names, or papers")
        if rule.into:
            target = self._find_or_make(rule.into, source.type)
        else:
            target = self._make(rule.name, source.type, min(papers, key=lambda p: p.id, default=None))
        if target is source:
            raise NoMatch(f"{rule.into!r} is the same entity as {rule.name!r}")
        source.usages = staying
        target.usages += _marked(leaving)
        if not papers:
            source.other_names = tuple(name for name in source.other_names if key_of(name) != key)
        if key in map(key_of, (form for usage in leaving for form in usage.term.forms)):
            self._relabel(target, target.label, [rule.name])

    def _merge(self, rule: Merge) -> None:
        found = [node for name in rule.names for node in self._find.entities(name, alone=True)]
        if not found:
            raise NoMatch(f"no entity is called {' or '.join(map(repr, rule.names))}")
        heir = found[0]
        is_id = rule.names[0] == heir.id and rule.names[0] != heir.label
        for node in dict.fromkeys(found[1:]):
            if node is not heir:
                self._absorb(heir, node)
        names = [name for name in rule.names if name not in self._nodes.by_id]
        self._relabel(heir, heir.label if is_id else rule.names[0], names)

    def _add_edge(self, rule: Add) -> None:
        paper = self._find.paper(rule.paper)
        own = [
            node for node in self._find.entities(rule.entity) if any(u.paper is paper for u in node.usages)
        ]
        if own:
            node = own[0]
        elif rule.type:
            node = self._find_or_make(rule.entity, rule.type, paper if rule.role == "proposes" else None)
        elif self._find.entities(rule.entity):
            node = self._find.entity(rule.entity)
        else:
            raise NoMatch(f"no entity is called {rule.entity!r}; give a type to make one")
        pattern = name_pattern((node.label, *node.other_names))
        node.usages = [usage for usage in node.usages if usage.paper is not paper]
        node.usages.append(stated_usage(paper, self._extractions[paper.id], pattern, node, rule.role))

    def _ban(self, rule: Ban) -> None:
        found = {name: self._find.entities(name) for name in rule.names}
        for nodes in found.values():
            for node in nodes:
                node.banned, node.usages = True, []
        if missing := [name for name, nodes in found.items() if not nodes]:
            raise NoMatch(f"no entity is called {' or '.join(map(repr, missing))}")

    def _absorb(self, heir: Node, node: Node) -> None:
        heir.usages += _marked(node.usages)
        heir.parents += node.parents
        node.usages, node.merged_into = [], heir
        self._relabel(heir, heir.label, (node.label, *node.other_names))

    def _relabel(self, node: Node, label: str, more: Sequence[str] = ()) -> None:
        node.other_names = tuple(sorted({node.label, *node.other_names, *more} - {label}))
        node.label = label
        self._find.register(node)

    def _find_or_make(self, name: str, kind: EntityType, paper: Paper | None = None) -> Node:
        found = self._find.entities(name, alone=True)
        return found[0] if found else self._make(name, kind, paper)

    def _make(self, name: str, kind: EntityType, paper: Paper | None) -> Node:
        node = self._nodes.new(name, kind, paper)
        node.label = name
        self._find.register(node)
        return node


def _marked(usages: Sequence[Usage]) -> list[Usage]:
    return [replace(usage, corrected=True) for usage in usages]
