"""A graph written out by hand, with the traps that real ones have. Its papers and people are invented."""

from kg.records import Author, Claims, Edge, Entity, KnowledgeGraph, Lineage, Neighbour, Paper, Theme

HOSTILE_TITLE = '=1+1 </script><img src=x onerror=alert(1)> {50%} \\input{x} & "quoted" <!-- ${x}'
HOSTILE_ENTITY = '<img src=x onerror=alert(2)></script> href="x"'
HOSTILE_VALUE = 'a" } UNION { ?paper ?p ?o } # \\u0022'
HOSTILE_ID = 'odd id/<"#&|>'
FILLERS = 120


def entity(id, label, type, *broader, **more):
    return Entity(id=id, label=label, type=type, broader=broader, **more)


ENTITIES = [
    entity("accuracy", "accuracy", "metric", generic=True),
    entity("cifar-10", "CIFAR-10", "dataset"),
    entity("diffusion", "diffusion models", "technique", "generative", other_names=("score-based models",)),
    entity("generation", "image generation", "task"),
    entity("generative", "generative models", "technique"),
    entity("latent", "latent diffusion", "technique", "diffusion"),
    entity("odd+/x y", HOSTILE_ENTITY, "concept"),
    entity("quick/origin", "QuickDiff", "technique", "diffusion", introduced_in="origin"),
    entity("rl", "reinforcement learning", "task"),
]

#: Each paper with the (entity, role, form) of its edges.
PAPERS = [
    (
        Paper(
            id="origin", title="QuickDiff: Sampling in One Step", year=2023, venue="ICLR",
            abstract="Sampling costs 𝒪(n) steps 😀. We propose QuickDiff for image generation. "
            "It reaches 95% accuracy on CIFAR-10.",
            authors=(Author("Zoë Schölkmann"), Author("Ada Example")), url="https://example.org/origin",
            code_urls=("https://example.org/code",), other_ids=("old-id",),
            fields=(("decision", "Oral"), ("keywords", "fast"), ("keywords", "sampling"), ("rating", 8.0)),
        ),
        [("quick/origin", "proposes", "QuickDiff"), ("generation", "studies", "image generation"),
         ("cifar-10", "uses", "CIFAR-10"), ("accuracy", "uses", "accuracy")],
    ),
    (
        Paper(
            id="follower", title="Smaller Latents", year=2024, venue="ICLR", authors=(Author("Ada Example"),),
            abstract="We study latent diffusion on CIFAR-10. We outperform QuickDiff.",
            fields=(("decision", "Poster"), ("rating", 6.5)),
        ),
        [("latent", "studies", "latent diffusion"), ("cifar-10", "uses", "CIFAR-10"),
         ("quick/origin", "compares", "QuickDiff")],
    ),
    (
        Paper(
            id="direct", title="Organ Scans", year=2024, venue="CVPR", authors=(Author("Ada Examples"),),
            abstract="We apply diffusion models to scans.", fields=(("decision", "Poster"), ("rating", 8)),
        ),
        [("diffusion", "uses", "diffusion models")],
    ),
    (
        Paper(id="aside", title="Classifiers", title_is_made_up=True, year=2023, venue="ICLR",
              abstract="Unlike diffusion models, GANs classify CIFAR-10."),
        [("diffusion", "mentions", "diffusion models"), ("cifar-10", "uses", "CIFAR-10")],
    ),
    (
        Paper(
            id=HOSTILE_ID, title=HOSTILE_TITLE, abstract=f"We study {HOSTILE_ENTITY} with diffusion models.",
            authors=(Author("<b>Bold</b> and Co"),), venue="<i>Venue</i>", url="javascript:alert(3)",
            code_urls=("javascript:alert(4)",),
            fields=(("__proto__", True), ("decision", HOSTILE_VALUE),
                    ("odd: <name>", 5), ("odd: <name>", "5")),
        ),
        [("odd+/x y", "proposes", HOSTILE_ENTITY), ("diffusion", "uses", "diffusion models")],
    ),
    *(
        (
            Paper(id=f"agent-{n:03}", title=f"Agent Number {n}", abstract="We use reinforcement learning.",
                  year=2023 + n % 2, venue="ICLR", fields=(("rating", 1 + n / 40),)),
            [("rl", "studies", "reinforcement learning")],
        )
        for n in range(FILLERS)
    ),
]  # fmt: skip
NAMED = [paper.id for paper, _ in PAPERS[:5]]
AGENTS = [paper.id for paper, _ in PAPERS[5:]]


def edge(paper, entity, role, form):
    start = paper.text.index(form, paper.abstract_start)
    sentence = next(s for s in paper.abstract.replace(". ", ".\n").split("\n") if form in s)
    return Edge(
        paper=paper.id, entity=entity, role=role, forms=(form,), sentence=sentence, confidence=0.9,
        mentions=((start, start + len(form)),),
    )  # fmt: skip


def known_graph():
    """The graph, and positions that put the named papers on the left and the agents on the right."""
    themes = [
        Theme(id="agents", label="agents", papers=tuple(AGENTS), entities=("rl",)),
        Theme(id="early", label="early agents", papers=tuple(AGENTS[:60]), entities=(), parent="agents"),
        Theme(id="images", label="<u>images</u>", papers=tuple(NAMED[:4]), entities=("diffusion",)),
        Theme(id="late", label="late agents", papers=tuple(AGENTS[60:]), entities=(), parent="agents"),
    ]
    edges = [edge(paper, *fact) for paper, facts in PAPERS for fact in facts]
    graph = KnowledgeGraph(
        papers=dict(sorted((paper.id, paper) for paper, _ in PAPERS)),
        entities={entity.id: entity for entity in ENTITIES},
        edges=tuple(sorted(edges, key=lambda edge: (edge.paper, edge.entity))),
        claims={
            "origin": Claims(
                "We propose QuickDiff for image generation.", "It reaches 95% accuracy on CIFAR-10."
            )
        },
        lineage=(Lineage("follower", "origin", "quick/origin"),),
        related={
            "origin": (
                Neighbour("follower", 0.8, ("quick/origin", "cifar-10")),
                Neighbour("direct", 0.3, ()),
            ),
            "follower": (Neighbour("origin", 0.8, ("quick/origin",)),),
        },
        themes={theme.id: theme for theme in themes},
    )
    positions = {id: (0.05 + n % 2 * 0.15, 0.1 + n * 0.2) for n, id in enumerate(NAMED)}
    return graph, positions | {id: (0.6 + n % 10 * 0.04, 0.2 + n // 10 * 0.05) for n, id in enumerate(AGENTS)}
