"""One thing, one node: gathering the usages of all papers under the things that they mean."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain

from kg.link.ambiguity import choose_by_context, likely_meanings
from kg.link.forms import Name
from kg.link.nodes import Node, Nodes
from kg.link.proposals import UsagesByPaper, may_join, rightful_claim
from kg.link.senses import SHORT_ABBREVIATION, candidates, rules_out
from kg.link.spelling import stems_of
from kg.link.usages import Usage
from kg.link.vocabulary import Entry, Vocabulary


def merge(papers: UsagesByPaper, vocabulary: Vocabulary) -> Nodes:
    """The nodes for the usages of papers that come oldest first.

    Sure meanings are settled before those that lean on them: the vocabulary and proposals, then
    other phrases, then short names that their paper does not define.
    """
    merger = _Merger(vocabulary, papers)
    phrases, bare = [], []
    claimed: dict[Entry, list[Usage]] = defaultdict(list)
    for usage in chain.from_iterable(papers.values()):
        entries = candidates(usage)
        if usage.term.role == "proposes":
            if len(entries) != 1:
                merger.propose(usage)
            elif not entries[0].label.islower() and usage.is_claimed():
                claimed[entries[0]].append(usage)
            else:
                merger.put(usage, merger.nodes.known(entries[0]))
        elif not usage.long or len(entries) > 1:
            bare.append((usage, entries))
        elif entries:
            merger.put(usage, merger.nodes.known(entries[0]))
        else:
            phrases.append(usage)

    for entry, claims in claimed.items():
        rightful = rightful_claim(claims, entry)
        for usage in claims:
            if rightful and usage.paper is rightful.paper:
                merger.put(usage, merger.nodes.known(entry))
            else:
                merger.propose(usage)
    for usage in (*phrases, *(usage for usage, _ in bare)):
        merger.first_named.setdefault(usage.name.key, usage)
    for usage in phrases:
        merger.put(usage, merger.proposed_node(usage) or merger.plain_node(usage))
    for usage, entries in bare:
        merger.bare_node(usage, entries).usages.append(usage)
    return merger.nodes


class _Merger:
    def __init__(self, vocabulary: Vocabulary, papers: UsagesByPaper) -> None:
        self._papers = papers
        self.nodes = Nodes(vocabulary)
        #: The oldest usage of each name that does not propose it.
        self.first_named: dict[str, Usage] = {}
        self._proposed: dict[str, list[Node]] = {}
        self._plain: dict[str, list[Node]] = {}
        self._by_expansion: dict[tuple[str, frozenset[str]], Node] = {}
        #: How many papers define each short name as each node.
        self._definitions: dict[str, Counter[Node]] = defaultdict(Counter)
        self._undecided: dict[tuple[str, str], Node] = {}

    def put(self, usage: Usage, node: Node) -> None:
        node.usages.append(usage)
        if usage.long and usage.short and not node.proposal:
            self._definitions[usage.short.key][node] += 1

    def propose(self, usage: Usage) -> None:
        """Give a proposed thing a node of its paper's own."""
        names = [name for name in (usage.short, usage.long) if name]
        node = self._own_proposal(usage, names)
        if node is None:
            node = self.nodes.new(names[0].text, usage.term.type, usage.paper)
            node.proposal = usage
        node.usages.append(usage)
        for name in names:
            if node not in (namesakes := self._proposed.setdefault(name.key, [])):
                namesakes.append(node)

    def proposed_node(self, usage: Usage) -> Node | None:
        """The proposed thing that a usage means, if there is no doubt about it."""
        for name in (usage.long, usage.short):
            if name and (namesakes := self._proposed.get(name.key)):
                if own := self._own_proposal(usage, [name]):
                    return own
                fitting = [node for node in namesakes if not rules_out(usage, node.type)]
                first = self.first_named.get(name.key)
                if len(fitting) == 1 and may_join(usage, name, fitting[0].usages[0], first, self._papers):
                    return fitting[0]
        return None

    def plain_node(self, usage: Usage) -> Node:
        """The node of a name that neither the vocabulary nor a proposal explains."""
        name = usage.name
        namesakes = self._plain.setdefault(name.key, [])
        for node in namesakes:
            if not _are_two_things(usage, node.usages[0]):
                return node
        expansion = (usage.short.key, stems_of(name.words)) if usage.long and usage.short else None
        if expansion is None or (found := self._by_expansion.get(expansion)) is None:
            # Singular words give the same id whichever paper comes first; a name keeps its own letters.
            is_name = name.coded or usage.term.type == "dataset"
            found = self.nodes.new(name.text if is_name else _readable(name), usage.term.type)
            if expansion:
                self._by_expansion[expansion] = found
        namesakes.append(found)
        return found

    def bare_node(self, usage: Usage, entries: Iterable[Entry]) -> Node:
        """The node of a short name that its paper does not define. In doubt, it stays by itself."""
        name = usage.name
        known = [self.nodes.known(entry) for entry in entries]
        defined = self._definitions.get(name.key)
        if name.key in self._proposed:
            if own := self._own_proposal(usage, [name]):
                return own
            rivals = chain(known, defined or ())
            if all(rules_out(usage, node.type) for node in rivals) and (node := self.proposed_node(usage)):
                return node
        if len(known) == 1 and (not defined or (len(defined) == 1 and known[0] in defined)):
            return known[0]
        meanings, is_settled = likely_meanings(usage, known, defined or Counter())
        if is_settled:
            return meanings[0]
        if chosen := choose_by_context(usage, meanings):
            return chosen
        if not meanings and len(name.key) > SHORT_ABBREVIATION and len(self._proposed.get(name.key, ())) < 2:
            return self.plain_node(usage)
        if not meanings and usage.term.type == "dataset":
            return self.plain_node(usage)
        place = (name.key, usage.paper.id)
        if place not in self._undecided:
            self._undecided[place] = self.nodes.new(name.text, usage.term.type, usage.paper)
        return self._undecided[place]

    def _own_proposal(self, usage: Usage, names: list[Name]) -> Node | None:
        for name in names:
            for node in self._proposed.get(name.key, ()):
                if node.usages[0].paper is usage.paper:
                    return node
        return None


def _are_two_things(one: Usage, other: Usage) -> bool:
    """Whether one name is surely a dataset in one paper and surely something else in the other."""
    types = (one.term.type, other.term.type)
    return (
        "dataset" in types
        and rules_out(one, types[1])
        and rules_out(other, types[0])
        and (one.is_capitalised() or other.is_capitalised())
    )


def _readable(name: Name) -> str:
    """A name's singular words, except those that only look plural."""
    text = name.text.lower()
    if "ics" not in text and "yes" not in text:
        return " ".join(name.words)
    return " ".join(
        f"{word}s" if word.endswith(("ic", "ye")) and f"{word}s" in text else word for word in name.words
    )
