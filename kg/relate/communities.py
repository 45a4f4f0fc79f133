"""Groups of papers that are each other's neighbours, by Louvain's method (Blondel et al., 2008)."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

import networkx as nx
import numpy as np

from kg.records import KnowledgeGraph
from kg.relate.similarity import Similarity

#: Further neighbours blur small graphs and slow large ones.
LINKS_PER_PAPER, LINKS_PER_PART = 7, 5
#: Times the root of the number of papers. It gives subthemes of about 25 papers in 2,000, and 50 in 20,000.
PART_RESOLUTION = 0.13
#: What the likeness of whole parts weighs against their papers' links. More makes catch-all themes.
LIKENESS_SHARE = 0.25
#: The cosine from which two parts are clearly of one field.
ALIKE_FROM = 0.4
#: A legend can hold about this many themes.
MOST_THEMES = 28
#: From about here, a theme holds more papers than one wants to read through, so it gets subthemes.
TWO_LEVELS_FROM = 400
#: From here Louvain's method takes seconds, and subthemes are large enough to be made of clumps.
SHORTCUT_FROM = 5000
#: Two papers are a pair, not a theme.
SMALLEST_THEME = 3
#: Halvings of the range of resolutions in the search for the wanted number of themes.
SEARCH_STEPS = 7
#: One run can get stuck with two unlike topics in a theme, so the best of a few is taken.
SEEDS = 5

#: Papers, by their place among the sorted ids. Numbers hash alike in every run, and strings do not.
Group = list[int]


def paper_links(graph: KnowledgeGraph) -> nx.Graph:
    """Near neighbours count for more than far ones, and mutual ones twice."""
    number = {id: i for i, id in enumerate(sorted(graph.papers))}
    links = (
        (i, number[near.paper], near.score**2)
        for id, i in number.items()
        for near in graph.related[id][:LINKS_PER_PAPER]
    )
    return _summed(len(number), links)


def find_communities(links: nx.Graph, similarity: Similarity) -> list[list[Group]]:
    """Each theme as the list of its parts; in a small graph a theme is its only part."""
    if not links.number_of_edges():
        return []
    wanted = wanted_themes(len(links))
    if len(links) < TWO_LEVELS_FROM:
        return [[group] for group in _about(wanted, links, [1] * len(links))]
    resolution = PART_RESOLUTION * len(links) ** 0.5
    parts = (
        _louvain(links, resolution) if len(links) < SHORTCUT_FROM else _louvain_of_clumps(links, resolution)
    )
    parts = [part for part in parts if len(part) > 1]
    if not parts:
        return []
    themes = _about(wanted, _part_links(parts, links, similarity), [*map(len, parts)])
    return [[parts[i] for i in theme] for theme in themes]


def wanted_themes(papers: int) -> int:
    """About as many as a person would make of such a pile.

    >>> [wanted_themes(papers) for papers in (5, 20, 60, 700, 2300, 23000)]
    [1, 4, 8, 17, 24, 28]
    """
    return max(1, min(round(2.6 * papers**0.285), papers // 5, MOST_THEMES))


def _about(wanted: int, links: nx.Graph, sizes: Sequence[int]) -> list[Group]:
    """The communities at the resolution whose count comes nearest to the wanted one."""
    resolution, factor, tried = 1.0, 2.0, []
    for _ in range(SEARCH_STEPS):
        groups = _louvain(links, resolution)
        count = sum(sum(sizes[i] for i in group) >= SMALLEST_THEME for group in groups)
        tried.append((abs(count - wanted), resolution, groups))
        if count == wanted:
            break
        resolution *= factor if count < wanted else 1 / factor
        factor **= 0.6
    _, resolution, groups = min(tried, key=lambda attempt: attempt[0])
    if not links.number_of_edges():
        return groups
    attempts = [groups, *(_louvain(links, resolution, seed) for seed in range(1, SEEDS))]
    return max(attempts, key=lambda attempt: nx.community.modularity(links, attempt, resolution=resolution))


def _louvain(links: nx.Graph, resolution: float, seed: int = 0) -> list[Group]:
    return sorted(map(sorted, nx.community.louvain_communities(links, resolution=resolution, seed=seed)))


def _louvain_of_clumps(links: nx.Graph, resolution: float) -> list[Group]:
    """Louvain's slow first level is replaced by tying each paper to its strongest link."""
    ties = nx.empty_graph(len(links))
    for paper, others in links.adjacency():
        if others:
            ties.add_edge(paper, max((link["weight"], other) for other, link in others.items())[1])
    clumps = sorted(map(sorted, nx.connected_components(ties)))
    groups = _louvain(_summed(len(clumps), _between(clumps, links)), resolution)
    return [sorted(paper for number in group for paper in clumps[number]) for group in groups]


def _summed(nodes: int, links: Iterable[tuple[int, int, float]]) -> nx.Graph:
    """A graph in which links between the same two nodes add up."""
    weights: dict[tuple[int, int], float] = defaultdict(float)
    for i, j, weight in links:
        weights[(i, j) if i < j else (j, i)] += weight
    graph = nx.empty_graph(nodes)
    graph.add_weighted_edges_from((i, j, weight) for (i, j), weight in weights.items())
    return graph


def _between(groups: list[Group], links: nx.Graph) -> Iterator[tuple[int, int, float]]:
    """The links, with groups in place of their papers."""
    group_of = {paper: number for number, group in enumerate(groups) for paper in group}
    for i, j, weight in links.edges(data="weight"):
        if i in group_of and j in group_of:
            yield group_of[i], group_of[j], weight


def _part_links(parts: list[Group], links: nx.Graph, similarity: Similarity) -> nx.Graph:
    """The papers' links, and links to the parts that are most alike as a whole, as even a tight one has."""
    cosines = np.maximum(similarity.between_groups(parts), 0)
    np.fill_diagonal(cosines, 0)
    alike = [
        (i, int(j), float(row[j]) ** 3 * len(parts[i]))
        for i, row in enumerate(cosines)
        for j in np.argsort(-row, kind="stable")[:LINKS_PER_PART]
        if row[j] > 0
    ]
    scale = LIKENESS_SHARE * links.size("weight") / (sum(weight for *_, weight in alike) or 1)
    # A link between parts that are unlike is chance, and would put two small topics under one name.
    trust = np.minimum(cosines / ALIKE_FROM, 1) ** 2
    np.fill_diagonal(trust, 1)
    found = ((i, j, weight * float(trust[i, j])) for i, j, weight in _between(parts, links) if trust[i, j])
    return _summed(len(parts), chain(found, ((i, j, scale * weight) for i, j, weight in alike)))
