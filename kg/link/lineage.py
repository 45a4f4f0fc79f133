"""Which paper probably introduced a named technique or dataset, and which papers build on it."""

from collections.abc import Iterator, Mapping

from kg.link.nodes import Node
from kg.link.proposals import UsagesByPaper, cites_earlier_work, is_earlier, means_the_same
from kg.link.senses import rules_out
from kg.link.usages import Usage
from kg.records import Edge, Lineage

_BUILDS_ON = ("uses", "studies", "compares")


def find_origin(node: Node, edges: Mapping[str, Edge]) -> Usage | None:
    """The usage that introduces a node, given its edges by paper; None in any doubt."""
    if node.type not in ("technique", "dataset") or node.generic:
        return None
    proposals = [
        usage for usage in node.usages if usage.term.role == "proposes" == edges[usage.paper.id].role
    ]
    if not proposals:
        return None
    stated = [usage for usage in proposals if usage.stated]
    if node.entry and not stated:
        # The vocabulary's things are mostly older than the corpus, so the claim must be explicit.
        is_general = node.label.islower()
        proposals = [u for u in proposals if u.is_claimed() and (u.is_in_title() or not is_general)]
    proposals = stated or proposals
    if len({usage.paper.id for usage in proposals}) != 1:
        return None
    origin = proposals[0]
    if stated:
        return origin
    if not origin.is_capitalised() or rules_out(origin, node.type):
        return None
    if len(edges) > 1 and not (origin.is_claimed() or (origin.short and origin.is_in_title())):
        return None
    others = (usage for usage in node.usages if usage is not origin)
    return None if any(is_earlier(u, origin) or cites_earlier_work(u, origin) for u in others) else origin


def find_lineage(
    node: Node, origin: Usage, edges: Mapping[str, Edge], papers: UsagesByPaper
) -> Iterator[Lineage]:
    """A link from each paper that uses, studies or compares with the very thing that `origin` introduced."""
    followers = {
        usage.paper.id
        for usage in node.usages
        if edges[usage.paper.id].role in _BUILDS_ON and _follows(usage, origin, papers)
    }
    return (Lineage(paper, origin.paper.id, node.id) for paper in followers)


def _follows(usage: Usage, origin: Usage, papers: UsagesByPaper) -> bool:
    if usage.paper is origin.paper or is_earlier(usage, origin):
        return False
    if usage.corrected or origin.stated:
        return True
    is_name = usage.is_capitalised() and not rules_out(usage, origin.term.type)
    return is_name and means_the_same(usage, origin, papers)
