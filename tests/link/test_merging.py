import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.link import find_entities


def uses(name, kind="technique"):
    return f"We use [{kind} uses | {name}] here."


@pytest.mark.parametrize(
    ("one", "other", "kind"),
    [
        ("LLMs", "Large Language Model", "technique"),
        ("CelebA", "Celeb-A", "dataset"),
        ("MS-COCO", "COCO", "dataset"),
        ("offline RL", "offline reinforcement learning", "task"),
        ("contrastive learning methods", "contrastive learning", "technique"),
        ("CLIP model", "CLIP", "technique"),
        ("Llama 2", "LLaMA-2", "technique"),
        # None of these is in the vocabulary.
        ("tidal flow forecasting", "Tidal-Flow Forecasting", "task"),
        ("orchard pruning strategies", "orchard pruning", "technique"),
        ("lattice-hop algorithms", "lattice hop methods", "technique"),
        ("kelp colour optimisation", "kelp color optimization", "task"),
        ("underwater RL", "underwater reinforcement learning", "task"),
        ("ReefScan benchmark", "Reef-Scan", "dataset"),
    ],
)
def test_variants_of_a_name_are_one_entity(linked, one, other, kind):
    result = linked(a=uses(one, kind), b=uses(other, kind))
    assert result.entity("a") == result.entity("b")
    assert find_entities(result.graph, one) == find_entities(result.graph, other) == [result.entity("a")]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("CIFAR-10", "CIFAR-100"),
        ("Llama", "Llama-2"),
        ("RL", "offline RL"),
        ("GPT-3.5", "GPT-3"),
        ("kernel methods", "kernel"),
        ("ReefNet", "ReefNet++"),
    ],
)
def test_versions_and_kinds_stay_apart(linked, one, other):
    result = linked(a=uses(one), b=uses(other))
    assert result.entity("a") != result.entity("b")


def test_case_tells_a_name_from_a_word(linked):
    result = linked(
        a=uses("CLIP"), b=uses("clips", "concept"), c=uses("mAP", "metric"), d=uses("maps", "concept")
    )
    assert len({result.entity(paper).id for paper in "abcd"}) == 4


def test_an_abbreviation_is_resolved_in_its_own_paper_first(linked):
    result = linked(
        a="We study [concept studies | demographic parity | DP] (DP).",
        b="We study [concept studies | differential privacy | DP] (DP).",
        c="We study [task studies | dune prediction | DP] (DP).",
    )
    assert [result.entity(p).label for p in "abc"] == [
        "demographic parity",
        "differential privacy",
        "dune prediction",
    ]


def test_an_undefined_ambiguous_abbreviation_is_not_merged_on_a_guess(linked):
    result = linked(
        a="We use [technique uses | sharpness-aware minimization | SAM] (SAM).", b=uses("SAM"), c=uses("SAM")
    )
    assert len({result.entity(paper).id for paper in "abc"}) == 3
    assert result.entity("b").label == "SAM"


def test_its_paper_can_show_what_an_undefined_abbreviation_means(linked):
    result = linked(
        a="We prompt [technique uses | SAM] for the segmentation of cells.",
        b="We lower the [metric uses | MAE] by half.",
    )
    assert result.entity("a").id == "segment-anything-model"
    assert result.entity("b").id == "mean-absolute-error"


def test_one_odd_definition_does_not_unsettle_a_common_abbreviation(linked):
    result = linked(a="We study [task studies | reef learning | RL] (RL).", b=uses("RL", "task"))
    assert result.entity("b").label == "reinforcement learning"


def test_an_abbreviation_that_the_corpus_defines_one_way_is_merged(linked):
    result = linked(
        a="We study [task studies | tidal marsh flow mapping | TMFM] (TMFM).", b=uses("TMFM", "task")
    )
    assert result.entity("a") == result.entity("b")
    assert result.entity("b").label == "tidal marsh flow mapping"


def test_two_papers_that_propose_one_name_have_two_entities(linked):
    result = linked(
        a="We propose [technique proposes | Quokka].",
        b="We propose [technique proposes | Quokka].",
        c=uses("Quokka"),
    )
    assert [result.entity(paper).id for paper in "ab"] == ["quokka/a", "quokka/b"]
    assert result.entity("c").id not in ("quokka/a", "quokka/b")


def test_a_paper_that_names_the_only_proposal_joins_it(linked):
    result = linked(a="We propose [technique proposes | ReefNet].", b=uses("ReefNet"))
    assert result.entity("b").id == "reefnet/a"


@pytest.mark.parametrize(
    ("proposal", "use", "kind"),
    [
        ("We introduce [dataset proposes | LoRA], a set of questions.", "LoRA", "technique"),
        ("We introduce [metric proposes | LiDAR], a measure of rank.", "LiDAR", "concept"),
        ("We propose [technique proposes | Coral Layer Index Pooling | CLIP] (CLIP).", "CLIP", "technique"),
    ],
)
def test_a_new_thing_under_a_known_name_is_its_papers_own(linked, proposal, use, kind):
    result = linked(a=proposal, b=uses(use, kind))
    assert (result.entity("a").id, result.entity("b").id) == (f"{use.lower()}/a", use.lower())


def test_the_paper_that_proposes_a_known_thing_shares_its_entity(linked):
    result = linked(a="We propose [technique proposes | Low-Rank Adaptation | LoRA] (LoRA).", b=uses("LoRA"))
    assert result.entity("a").id == result.entity("b").id == "lora"


def test_a_dataset_and_a_technique_of_one_name_are_two_entities(linked):
    result = linked(a=uses("ReefNet"), b=uses("ReefNet", "dataset"))
    assert (result.entity("a").type, result.entity("b").type) == ("technique", "dataset")


def test_the_vocabulary_gives_the_type_and_otherwise_the_papers_vote(linked):
    result = linked(
        a=uses("reinforcement learning", "concept"),
        b=uses("kelp counting", "concept"),
        c=uses("kelp counting", "task"),
        d=uses("kelp counting", "task"),
    )
    assert result.entity("a").type == result.entity("b").type == "task"


def test_terms_of_one_entity_become_one_edge_with_the_strongest_well_supported_role(linked):
    edge = linked(
        a="[technique mentions 0.95 | LLMs] are big. "
        "We probe [technique studies 0.9 | large language models]. "
        "We beat [technique compares 0.55 | large-scale language models]."
    ).edge("a")
    assert (edge.role, edge.confidence, edge.sentence) == ("studies", 0.95, "We probe large language models.")
    assert edge.forms == ("LLMs", "large language models", "large-scale language models")


def test_doubtful_terms_and_junk_become_no_edges(linked):
    text = "Our [concept uses | method] for [task studies | AI] uses [technique uses 0.3 | dropout]."
    assert linked(a=text).labels == set()
    assert linked(a=text, min_confidence=0.25).labels == {"dropout"}


def test_generic_entities_are_flagged(linked):
    result = linked(a=uses("accuracy", "metric"), b=uses("FID", "metric"))
    assert (result.entity("a").generic, result.entity("b").generic) == (True, False)


@pytest.mark.parametrize(
    ("text", "label"),
    [
        (uses("Low-Rank Adaptation"), "LoRA"),
        (uses("LLM"), "large language models"),
        ("We propose [technique proposes | Sparse Reef Routing | SRR] (SRR).", "SRR"),
        ("We propose [technique proposes | Safe Reef Routing | Safe RR] (Safe RR).", "Safe RR"),
        ("On [task studies | Bayesian Flow Counting]\nIt is hard.", "Bayesian flow counting"),
        ("[task studies | Tidal mapping] is hard.", "tidal mapping"),
        (uses("Open Reef Images", "dataset"), "Open Reef Images"),
    ],
)
def test_a_named_thing_prefers_its_short_name_and_a_general_term_its_long_form(linked, text, label):
    assert linked(a=text).entity("a").label == label


def test_an_entity_has_the_vocabularys_clear_names_but_not_its_ambiguous_ones(linked):
    result = linked(a=uses("LoRA"), b=uses("differential privacy", "concept"))
    assert "low-rank adaptation" in result.entity("a").other_names
    assert "DP" not in result.entity("b").other_names


def test_a_loose_synonym_in_one_paper_does_not_become_a_name_of_the_entity(linked):
    result = linked(a="We study [task studies | offline RL | RL], as RL is hard.")
    assert result.entity("a").label == "offline reinforcement learning"
    assert "RL" not in result.entity("a").other_names


PAPERS = {
    "a": (
        "We propose [technique proposes | ReefNet], a diffusion model for [task studies | kelp counting].",
        2022,
    ),
    "b": (
        "We use [technique uses | ReefNet] on [dataset uses | Reef-Scan] with [technique uses | SAM].",
        2023,
    ),
    "c": ("We study [task studies | Kelp-Counting tasks] on [dataset uses | ReefScan].", 2023),
    "d": ("We study [task studies | few-shot kelp counting] with [technique uses | LLMs].", 2024),
    "e": ("We compare with [technique compares | ReefNet-2] and [technique uses | GPT-4].", 2024),
}


@settings(derandomize=True, max_examples=20, deadline=None)
@given(st.permutations(list(PAPERS)))
def test_the_order_of_papers_changes_nothing(linked, order):
    assert repr(linked(**{name: PAPERS[name] for name in order}).graph) == repr(linked(**PAPERS).graph)


@pytest.mark.parametrize("count", range(1, len(PAPERS)))
def test_adding_papers_keeps_the_ids(linked, count):
    before, after = linked(**dict(list(PAPERS.items())[:count])).graph, linked(**PAPERS).graph
    assert {(e.paper, e.entity) for e in before.edges} <= {(e.paper, e.entity) for e in after.edges}


ODD_NAMES = st.text('aB2 -+/.()<"é深$', min_size=1, max_size=9).map(str.strip).filter(bool)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(ODD_NAMES, min_size=1, max_size=4),
    st.sampled_from(["uses", "proposes"]),
    st.sampled_from(["technique", "dataset"]),
)
def test_any_name_gets_an_id_that_is_safe_in_an_iri(linked, names, role, kind):
    graph = linked(**{f"p{i}": f"So [{kind} {role} | {name}] it is." for i, name in enumerate(names)}).graph
    assert len(graph.edges) == len(names)
    assert all(char.isalnum() or char in "-./" for entity in graph.entities for char in entity)
    assert all(paper.title for paper in graph.papers.values())


def test_a_proper_name_keeps_all_its_capitals(linked):
    graph = linked(a="Fossils of the [concept studies | Belly River Group] are rare.")
    assert graph.labels == {"Belly River Group"}
    graph = linked(a="Fossils of the [concept studies | Oldman Formation] are rare.")
    assert graph.labels == {"Oldman Formation"}
