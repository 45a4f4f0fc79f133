from kg.api.topics import papers_on_all
from kg.records import Edge, Entity, KnowledgeGraph, Paper


def test_a_title_that_names_the_topic_comes_first_and_then_more_mentions():
    # Each paper's entity, role and where its mentions start. Titles end at 10.
    uses = {
        "a": ("diffusion", "uses", [20]),
        "b": ("diffusion", "uses", [20, 30, 40]),
        "c": ("ddim", "uses", [0]),
        "d": ("diffusion", "mentions", [0, 20]),
    }
    graph = KnowledgeGraph(
        papers={id: Paper(id=id, title="t" * 10, abstract="a" * 50) for id in uses},
        entities={
            "ddim": Entity(id="ddim", label="DDIM", type="technique", broader=("diffusion",)),
            "diffusion": Entity(id="diffusion", label="diffusion", type="technique"),
        },
        edges=tuple(
            Edge(paper=id, entity=entity, role=role, forms=(), sentence="", confidence=1,
                 mentions=tuple((start, start + 4) for start in starts))
            for id, (entity, role, starts) in uses.items()
        ),
    )  # fmt: skip
    assert papers_on_all(graph, [["diffusion"]]) == ["c", "b", "a"]
    assert papers_on_all(graph, [["diffusion"], ["ddim"]]) == ["c"]
