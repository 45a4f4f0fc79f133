"""Weighs the network's scores against what the lexicon knows. Most of the network's false finds are
one-off descriptive phrases, and most of its misses are terms that the corpus uses often."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from kg.extract.lexicon import PAPERS, ROLE_COUNTS, SEEN, TYPE_COUNTS, Lexicon
from kg.extract.model_folder import Weights
from kg.extract.span_model import Candidates
from kg.names import name_key, name_words
from kg.records import ROLES

Table = NDArray[np.float64]
#: Added to each count, so that a few labels are a hint and not a verdict.
SMOOTHING = 0.5


def _logit(probabilities: NDArray) -> Table:
    clipped = np.clip(probabilities, 0.005, 0.995).astype(float)
    return np.log(clipped / (1 - clipped))


def span_evidence(forms: Sequence[str], window: Candidates, counts: Table) -> Table:
    """A row of features for each candidate."""
    keys = np.array([name_key(form) for form in forms])
    same, score = keys[:, None] == keys, window.mention
    repeats = same.sum(1)
    words = np.array([max(len(name_words(form)), 1) for form in forms])
    coined = np.array([form[1:] != form[1:].lower() for form in forms])
    proposed = window.role[:, ROLES.index("proposes")]
    labelled = counts[:, TYPE_COUNTS].sum(1)
    passed_over = np.maximum(counts[:, SEEN] - labelled, 0)
    spread, unknown, logit = np.log1p(counts[:, PAPERS]), counts[:, PAPERS] == 0, _logit(score)
    by_network = [logit, _logit((same * score).max(1)), _logit((same * score).sum(1) / repeats), proposed]
    by_form = [np.ones(len(forms)), np.log(repeats), words == 1, np.log(words), coined]
    by_labels = [
        np.log(labelled + SMOOTHING),
        np.log(passed_over + SMOOTHING),
        logit * np.log1p(counts[:, SEEN]) / 3,
    ]
    by_corpus = [spread, spread * (words > 1), unknown, unknown * proposed, unknown * coined, unknown * logit]
    return np.array([*by_network, *by_form, *by_labels, *by_corpus], dtype=float).T


def with_prior(scores: NDArray, counts: Table, power: float) -> NDArray:
    weighted = scores * (counts + SMOOTHING) ** power
    return weighted / weighted.sum(1, keepdims=True)


def rescore(text: str, window: Candidates, lexicon: Lexicon, weights: Weights) -> Candidates:
    if not window.spans:
        return window
    forms = [text[start:end] for start, end in window.spans]
    counts = lexicon.counts([name_key(form) for form in forms])
    logits = (span_evidence(forms, window, counts) * weights.span).sum(1)
    return window._replace(
        mention=1 / (1 + np.exp(-logits)),
        type=with_prior(window.type, counts[:, TYPE_COUNTS], weights.type_prior),
        role=with_prior(window.role, counts[:, ROLE_COUNTS], weights.role_prior),
    )
