"""From each node's parents to a hierarchy with no cycles and no link that another implies."""

from collections.abc import Iterable, Iterator

from kg.errors import CorrectionsError
from kg.link.nodes import Node


def settle_hierarchy(nodes: Iterable[Node]) -> list[Node]:
    """Tidy the parents of these nodes, and return them together with all their ancestors.

    A link that would close a cycle is dropped. Links that the user set are placed first, so it is never
    one of theirs, unless theirs form a cycle among themselves.
    """
    wanted = list(nodes)
    _make_room_for_user(node for node in wanted if node.parents_set_at)
    ancestors: dict[Node, frozenset[Node]] = {}
    for root in wanted:
        if not root.parents:
            ancestors[root] = frozenset()
            continue
        path, stack = {root}, [root]
        while stack:
            node = stack[-1]
            if node in ancestors:
                path.remove(stack.pop())
                continue
            parents = (
                [parent for parent in _living_parents(node) if parent not in path] if node.parents else []
            )
            if waiting := next((parent for parent in parents if parent not in ancestors), None):
                path.add(waiting)
                stack.append(waiting)
                continue
            implied = frozenset().union(*map(ancestors.__getitem__, parents))
            node.parents = [parent for parent in parents if parent not in implied]
            ancestors[node] = implied.union(parents)
    return list(ancestors)


def _living_parents(node: Node) -> list[Node]:
    """A node's parents after corrections: a merged one gives way to its heir, a banned one to its parents."""
    living, seen, queue = [], {node}, list(node.parents)
    for parent in queue:
        if parent not in seen:
            seen.add(parent)
            if parent.merged_into:
                queue.append(parent.merged_into)
            elif parent.banned:
                queue += parent.parents
            else:
                living.append(parent)
    return living


def _make_room_for_user(placed: Iterator[Node]) -> None:
    """Cut the packaged links that lead from a user's chosen parents back to their child."""
    for child in placed:
        queue = [(parent, True) for parent in _living_parents(child)]
        seen = set(queue)
        for node, by_user in queue:
            by_user = by_user and bool(node.parents_set_at)
            for parent in (parents := _living_parents(node)):
                if parent is not child:
                    if (parent, by_user) not in seen:
                        seen.add((parent, by_user))
                        queue.append((parent, by_user))
                elif by_user:
                    raise CorrectionsError(
                        f"{child.parents_set_at}: {child.label!r} would be broader than itself, by way of "
                        f"{node.label!r}.\nTake one of these [[broader]] rules out."
                    )
                elif not node.parents_set_at:
                    node.parents = [other for other in parents if other is not child]
