from functools import partial
from statistics import mean

import networkx as nx
import pytest

from kg.relate.louvain import louvain, modularity, summed


def both(seed):
    graph = nx.planted_partition_graph(12, 15, 0.4, 0.03, seed=seed)
    graph.add_edge(0, 0)
    for number, (i, j) in enumerate(graph.edges):
        graph[i][j]["weight"] = 1 + number % 3
    return graph, summed(len(graph), graph.edges(data="weight"))


@pytest.mark.parametrize(("seed", "resolution"), [(0, 0.5), (1, 1), (2, 3)])
def test_the_groups_are_about_as_good_as_those_of_networkx(seed, resolution):
    graph, links = both(seed)
    score = partial(nx.community.modularity, graph, resolution=resolution)  # also checks for a partition
    ours = [louvain(links, resolution, run) for run in range(10)]
    theirs = [nx.community.louvain_communities(graph, resolution=resolution, seed=run) for run in range(10)]
    assert modularity(links, ours[0], resolution) == pytest.approx(score(ours[0]))
    assert mean(map(score, ours)) > mean(map(score, theirs)) - 0.01


def test_nodes_without_links_stay_alone():
    assert louvain(summed(3, []), 1) == [[0], [1], [2]]
    assert louvain([], 1) == []
