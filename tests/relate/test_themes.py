import pytest
from msgspec.structs import replace

from kg.relate import relate


def labels(graph_and_vectors):
    return sorted(theme.label for theme in relate(*graph_and_vectors).themes.values())


def group(prefix, count, entities):
    return {f"{prefix}{number}": entities for number in range(count)}


def test_a_small_graph_has_one_level_of_themes_named_after_their_fields(planted):
    graph = relate(*planted(64, fields=8))
    assert len(graph.themes) == 8
    for id, theme in graph.themes.items():
        assert (theme.label, theme.entities, theme.parent) == (id.title(), (id,), None)
        assert theme.papers == tuple(paper for paper in graph.papers if paper.startswith(id))


def test_a_big_graph_has_subthemes_inside_its_themes(planted):
    graph = relate(*planted(900, fields=8, branches=6))
    subthemes = [theme for theme in graph.themes.values() if theme.parent]
    assert len(subthemes) > 20
    for theme in subthemes:
        parent = graph.themes[theme.parent]
        assert set(theme.papers) < set(parent.papers)
        assert theme.id.startswith(f"{parent.id}/")
        assert theme.label != parent.label
    for level in (subthemes, [theme for theme in graph.themes.values() if not theme.parent]):
        papers = [paper for theme in level for paper in theme.papers]
        assert len(papers) == len(set(papers))


def test_the_shortcut_for_huge_graphs_finds_the_same_clear_subthemes(planted, monkeypatch):
    papers = planted(600, fields=8, branches=5)
    expected = relate(*papers).themes
    monkeypatch.setattr("kg.relate.communities.SHORTCUT_FROM", 0)
    assert relate(*papers).themes == expected


def test_papers_that_share_only_generic_entities_make_no_theme(written):
    assert labels(written(group("p", 5, "accuracy"), {"accuracy": {"generic": True}})) == []


def test_a_paper_like_no_other_has_no_theme(planted):
    graph, vectors = planted(40)
    graph.papers["zoology"] = replace(
        graph.papers["botany-0-0001"], id="zoology", title="Otters", abstract=""
    )
    vectors["zoology"] = bytes(len(vectors["botany-0-0001"]))
    themed = {paper for theme in relate(graph, vectors).themes.values() for paper in theme.papers}
    assert "zoology" not in themed
    assert len(themed) > 35


def test_a_name_speaks_for_both_halves_of_a_theme(written):
    papers = group("a", 4, "pruning x y") | group("b", 3, "quantization x y")
    assert labels(written(papers, {id: {"generic": True} for id in "xy"})) == ["Pruning & quantization"]


def test_a_name_does_not_say_one_thing_twice(written):
    papers = group("a", 4, "adversarial_attacks x") | group("b", 3, "adversarial_examples x")
    assert labels(written(papers, {"x": {"generic": True}})) == ["Adversarial attacks"]


def test_a_subtopic_that_nearly_all_papers_have_is_a_better_name_than_its_field(written):
    facts = {"diffusion": {"broader": ("generative",)}, "generative": {}}
    assert labels(written(group("a", 6, "diffusion") | group("b", 1, "generative"), facts)) == ["Diffusion"]


@pytest.mark.parametrize("label", ["iGPT", "k-means", "β-VAE"])
def test_a_name_keeps_its_spelling_and_its_id_is_that_of_the_entity(written, label):
    (theme,) = relate(*written(group("p", 4, "name/paper"), {"name/paper": {"label": label}})).themes.values()
    assert (theme.id, theme.label) == ("name", label)
