"""A graph small enough to answer by eye, which holds each trap that a query could fall into.

Roles: CIFAR-10 is used, studied, reached through a subtopic, and merely mentioned.
Venue mix: CVPR is there for 2023 only, so NeRF seems to fall while at ICLR it rises.
Coverage: few papers name a dataset, and none on forecasting does.
Homonyms: LoRA is a technique and a dataset; two papers propose a Lemur.
"""

from kg.records import Author, Claims, Edge, Entity, KnowledgeGraph, Lineage, Neighbour, Paper, Theme

ADA, BO = Author("Ada Example"), Author("Bo Sample", "https://orcid.org/0000-0002-1825-0097")

ENTITIES = [
    Entity(id="accuracy", label="accuracy", type="metric", generic=True),
    Entity(id="cifar-10", label="CIFAR-10", type="dataset"),
    Entity(id="ddim", label="DDIM", type="technique", broader=("diffusion",)),
    Entity(id="diffusion", label="diffusion models", type="technique", other_names=("DMs",)),
    Entity(id="fid", label="FID", type="metric"),
    Entity(id="forecasting", label="forecasting", type="task"),
    Entity(id="gan", label="GAN", type="technique"),
    Entity(id="generation", label="image generation", type="task"),
    Entity(id="latent", label="latent diffusion", type="technique", broader=("diffusion",)),
    Entity(id="lemur/h", label="Lemur", type="technique", introduced_in="h"),
    Entity(id="lemur/i", label="LEMUR", type="technique", introduced_in="i"),
    Entity(
        id="lora", label="LoRA", type="technique", other_names=("low-rank adaptation",), introduced_in="g"
    ),
    Entity(id="lora/j", label="LoRA", type="dataset", introduced_in="j"),
    Entity(id="nerf", label="NeRF", type="technique"),
    Entity(id="stable", label="Stable Diffusion", type="technique", broader=("latent",)),
]
# id, year, venue, decision, edges
PAPERS = [
    ("a", 2024, "ICLR", "Oral",
     "uses diffusion, uses ddim, uses cifar-10, studies generation, uses fid, compares gan"),
    ("b", 2024, "ICLR", "Poster",
     "studies diffusion, studies cifar-10, studies generation, uses nerf, uses accuracy"),
    ("c", 2024, "ICLR", "Poster", "uses stable, uses cifar-10, uses lora, uses nerf, uses accuracy"),
    ("d", 2023, "ICLR", "Poster", "mentions diffusion, uses cifar-10, uses gan, mentions lora"),
    ("e", 2024, "ICLR", "", "uses latent, mentions cifar-10, studies generation, uses nerf, uses accuracy"),
    ("f", 2023, "ICLR", "Poster", "studies forecasting, uses gan"),
    ("g", 2022, "ICLR", "Oral", "proposes lora, uses gan"),
    ("h", 2023, "CVPR", "", "proposes lemur/h, uses nerf"),
    ("i", 2023, "CVPR", "", "proposes lemur/i, uses nerf"),
    ("j", 2023, "CVPR", "", "proposes lora/j, uses nerf, uses gan"),
    ("k", 2023, "CVPR", "", "uses nerf"),
    *((id, 2023, "CVPR", "", "uses nerf") for id in "lmnopqrs"),
    ("t", None, "", "", "studies forecasting, uses accuracy"),
]  # fmt: skip
EXTRAS = {
    "a": {
        "authors": (ADA, BO),
        "code_urls": ("https://example.org/a.git",),
        "doi": "10.1000/a",
        "other_ids": ("old-a",),
    },
    "b": {"authors": (ADA,), "url": "https://example.org/b"},
    "d": {"authors": (BO,), "code_urls": ("https://example.org/d.git",)},
    "t": {"title_is_made_up": True},
}


def known_graph():
    papers, edges = {}, []
    for id, year, venue, decision, names in PAPERS:
        papers[id] = Paper(
            id=id,
            title=f"Title {id.upper()}",
            abstract=f"PROSE of {id}.",
            year=year,
            venue=venue,
            fields=(("decision", decision),) if decision else (),
            **EXTRAS.get(id, {}),
        )
        for role, entity in map(str.split, names.split(", ")):
            edges.append(
                Edge(
                    paper=id,
                    entity=entity,
                    role=role,
                    forms=(entity,),
                    sentence=f"PROSE: {id} {role} {entity}.",
                    confidence=0.9,
                    corrected=id == "t",
                )
            )
    return KnowledgeGraph(
        papers=papers,
        entities={entity.id: entity for entity in ENTITIES},
        edges=tuple(edges),
        claims={"a": Claims("PROSE: we propose.", "PROSE: it works.")},
        lineage=(Lineage("c", "g", "lora"),),
        related={"a": (Neighbour("b", 0.8, ("diffusion",)),)},
        themes={
            "images": Theme(id="images", label="Images", papers=("a", "b", "c"), entities=("diffusion",)),
            "fast": Theme(id="fast", label="Fast", papers=("a",), entities=("ddim",), parent="images"),
        },
    )
