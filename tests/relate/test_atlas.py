import numpy as np
import pytest
from msgspec.structs import replace
from scipy.spatial import KDTree
from scipy.spatial.distance import cdist, pdist

from kg.relate import clearance, lay_out, relate


@pytest.fixture(scope="module")
def mapped(planted):
    graph, vectors = planted(480, fields=8, branches=3)
    graph = relate(graph, vectors)
    return graph, vectors, lay_out(graph, vectors)


def assert_apart_and_on_the_map(graph, positions):
    points = np.array(list(positions.values())).reshape(-1, 2)
    assert list(positions) == list(graph.papers)
    assert ((points >= 0) & (points <= 1)).all()
    assert (pdist(points) >= clearance(len(points))).all()


def nearest_other(positions, id):
    return min(
        positions.keys() - {id}, key=lambda other: np.hypot(*np.subtract(positions[other], positions[id]))
    )


@pytest.mark.parametrize("count", [0, 1, 2, 3, 7, 12, 60, 399])
def test_each_paper_has_room_at_any_size(planted, count):
    graph, vectors = planted(count)
    graph = relate(graph, vectors)
    assert_apart_and_on_the_map(graph, lay_out(graph, vectors))


@pytest.mark.parametrize("count", [80, 420])
def test_papers_that_are_all_alike_do_not_pile_up(written, count):
    graph, vectors = written({f"p{number}": "same" for number in range(count)})
    graph = relate(graph, vectors)
    assert_apart_and_on_the_map(graph, lay_out(graph, vectors))


def test_themes_are_islands_with_sea_between_them(mapped):
    graph, _, positions = mapped
    assert_apart_and_on_the_map(graph, positions)
    islands = [[positions[id] for id in theme.papers] for theme in graph.themes.values() if not theme.parent]
    points = list(positions.values())
    usual = np.median(KDTree(points).query(points, 2)[0][:, 1])
    assert len(islands) >= 8
    assert all(cdist(a, b).min() > 1.5 * usual for i, a in enumerate(islands) for b in islands[:i])


def test_the_map_is_the_same_each_time(mapped):
    graph, vectors, positions = mapped
    assert lay_out(replace(graph, papers=dict(reversed(graph.papers.items()))), vectors) == positions


@pytest.mark.parametrize("every", [40, 2])
def test_old_papers_stay_and_new_ones_join_their_field(mapped, every):
    graph, vectors, _ = mapped
    new = set(list(graph.papers)[::every])
    old = replace(
        graph,
        papers={id: paper for id, paper in graph.papers.items() if id not in new},
        edges=tuple(edge for edge in graph.edges if edge.paper not in new),
    )
    before = lay_out(relate(old, vectors), vectors)
    after = lay_out(graph, vectors, before | {"removed": (0.5, 0.5)})
    assert {id: after[id] for id in before} == before
    assert_apart_and_on_the_map(graph, after)
    assert all(nearest_other(after, id).split("-")[0] == id.split("-")[0] for id in new)


def test_a_paper_without_a_theme_lies_off_the_coast_of_its_neighbours(mapped):
    graph, vectors, _ = mapped
    loner = next(iter(graph.papers))
    themes = {
        id: replace(t, papers=tuple(p for p in t.papers if p != loner)) for id, t in graph.themes.items()
    }
    positions = lay_out(replace(graph, themes=themes), vectors)
    nearest = nearest_other(positions, loner)
    assert nearest.split("-")[0] == loner.split("-")[0]
    assert np.hypot(*np.subtract(positions[nearest], positions[loner])) > 2.5 * clearance(len(positions))
