"""Parents for the entities that the vocabulary lacks, most of which occur only once."""

from kg.link.families import Families
from kg.link.kinds import descriptions
from kg.link.nodes import Node, Nodes
from kg.link.phrases import PhraseParents


def find_parents(nodes: Nodes) -> None:
    """Place each such node by its family name, its phrase, and what its own paper says that it is."""
    unseen = [node for node in nodes if node.entry is None]
    # A phrase that several papers use is an established one, and can be a parent too.
    established = {
        node.usages[0].name.key: node
        for node in unseen
        if len(node.usages) > 1 and not node.proposal and len(node.usages[0].name.words) > 1
    }
    families, phrases = Families(nodes), PhraseParents(nodes, established)
    title_tasks = _title_tasks(nodes)
    for node in unseen:
        first, label = node.usages[0], node.label
        is_named = not label.islower()
        parents: list[Node] = []
        if is_named and (first.short or node.type == "dataset" or label[-1].isdigit()):
            parents += families.of(node)
        if first.long and node.type != "dataset":
            parents += phrases.of_name(first.long.words, node.type, whole=node.proposal is not None)
        if node.proposal and node.type == "technique" and is_named:
            for description in descriptions(first.paper, first.term.mentions):
                parents += phrases.of_description(nodes.vocabulary.written_out(description, {}))
            if not parents and first.is_in_title() and len(tasks := title_tasks.get(first.paper.id, [])) == 1:
                parents = tasks
        if parents:
            node.parents = [parent for parent in dict.fromkeys(parents) if parent is not node]


def _title_tasks(nodes: Nodes) -> dict[str, list[Node]]:
    """The tasks that each paper studies and names in its title. The method in that title is one for them."""
    tasks: dict[str, list[Node]] = {}
    for node in nodes:
        if node.type == "task" and not node.generic and not node.proposal:
            for usage in node.usages:
                if usage.term.role == "studies" and usage.is_in_title():
                    tasks.setdefault(usage.paper.id, []).append(node)
    return tasks
