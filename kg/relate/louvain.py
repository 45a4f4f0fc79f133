"""Louvain's method (Blondel et al., 2008), with the queue of Traag et al. (2019) in place of full sweeps.

On plain lists it takes a sixth of the time of networkx's, which was the slowest step of adding a few papers.
"""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from random import Random

#: Nodes, by their numbers. Numbers hash alike in every run, and strings do not.
Group = list[int]
#: For each node, the weight of its link to each neighbour. A link to itself has twice its weight.
Links = list[dict[int, float]]

#: A move must gain more than rounding can, or two equal places could trade a node for ever.
LEAST_GAIN = 1e-12


def summed(nodes: int, links: Iterable[tuple[int, int, float]]) -> Links:
    """Links between the same two nodes add up."""
    neighbours: Links = [{} for _ in range(nodes)]
    for i, j, weight in links:
        neighbours[i][j] = neighbours[i].get(j, 0) + weight
        neighbours[j][i] = neighbours[j].get(i, 0) + weight
    return neighbours


def between(groups: Sequence[Group], links: Links) -> Iterator[tuple[int, int, float]]:
    """Each link once, with groups in place of their nodes. Nodes in no group are left out."""
    group_of = {node: number for number, group in enumerate(groups) for node in group}
    for i, number in group_of.items():
        for j, weight in links[i].items():
            if i <= j and j in group_of:
                yield number, group_of[j], weight if i < j else weight / 2


def total_weight(links: Links) -> float:
    return sum(sum(own.values()) for own in links) / 2


def modularity(links: Links, groups: Sequence[Group], resolution: float) -> float:
    """The share of the weight that lies within groups, less what chance would put there."""
    merged, ends = summed(len(groups), between(groups, links)), 2 * total_weight(links)
    return sum(
        own.get(i, 0) / ends - resolution * (sum(own.values()) / ends) ** 2 for i, own in enumerate(merged)
    )


def louvain(links: Links, resolution: float, seed: int = 0) -> list[Group]:
    """All nodes, in sorted groups. A higher resolution gives smaller ones.

    >>> louvain(summed(5, [(0, 1, 1), (1, 2, 0.1), (2, 3, 1)]), resolution=1)
    [[0, 1], [2, 3], [4]]
    """
    random, members = Random(seed), [[node] for node in range(len(links))]
    while any(links) and len(groups := _moved(links, resolution, random)) < len(links):
        members = [[node for part in group for node in members[part]] for group in groups]
        links = summed(len(groups), between(groups, links))
    return sorted(map(sorted, members))


def _moved(links: Links, resolution: float, random: Random) -> list[Group]:
    """Moves each node to the group where it adds most, and then looks again at its neighbours."""
    degrees = [sum(own.values()) for own in links]
    chance = resolution / sum(degrees)
    homes, sizes = list(range(len(links))), degrees.copy()
    queue, queued = deque(sorted(homes, key=lambda _: random.random())), [True] * len(links)
    while queue:
        node = queue.popleft()
        queued[node], home, own = False, homes[node], links[node]
        pulls = {home: 0.0}
        for other, weight in own.items():
            if other != node:
                pulls[homes[other]] = pulls.get(homes[other], 0) + weight
        sizes[home] -= degrees[node]
        cost = chance * degrees[node]
        best, most = home, pulls[home] - cost * sizes[home] + LEAST_GAIN
        for group, pull in pulls.items():
            if (gain := pull - cost * sizes[group]) > most:
                best, most = group, gain
        homes[node] = best
        sizes[best] += degrees[node]
        if best != home:
            for other in own:
                if not queued[other] and homes[other] != best:
                    queued[other] = True
                    queue.append(other)
    groups: dict[int, Group] = {}
    for node, home in enumerate(homes):
        groups.setdefault(home, []).append(node)
    return list(groups.values())
