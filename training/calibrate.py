"""Fits the few weights that follow the int8 network on the held-out papers, and reports how it does there."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

from kg.extract.abbreviations import abbreviations_in
from kg.extract.grouping import choose_mentions, evidence, group_mentions
from kg.extract.lexicon import ROLE_COUNTS, TYPE_COUNTS, Lexicon
from kg.extract.model_folder import Weights
from kg.extract.rescoring import rescore, span_evidence, with_prior
from kg.extract.roles import role_evidence
from kg.extract.sentences import sentence_starts
from kg.extract.span_model import Candidates, SpanModel
from kg.extract.terms import decide_terms
from kg.names import name_key
from kg.records import ENTITY_TYPES, ROLES, Span
from training.examples import Example, Label, read_examples
from training.score import f1_scores, match

THRESHOLDS = (0.3, 0.35, 0.4, 0.45, 0.5, 0.6)
#: Chosen by five-fold cross-validation on the held-out papers.
ROLE_REGULARISATION = 5


class Reading(NamedTuple):
    example: Example
    window: Candidates


def _logistic(
    features: Sequence[Sequence[float]], classes: Sequence[int], strength: float = 1
) -> tuple[tuple[float, ...], ...]:
    fitted = LogisticRegression(C=1 / strength, fit_intercept=False, max_iter=1000).fit(features, classes)
    return tuple(map(tuple, fitted.coef_.round(4).tolist()))


def _best_power(scores: Sequence[NDArray], counts: Sequence[NDArray], right: Sequence[int]) -> float:
    def likelihood(power: float) -> float:
        weighted = with_prior(np.array(scores), np.array(counts), power)
        return np.log(weighted[np.arange(len(right)), right] + 1e-3).sum()

    return max((step / 20 for step in range(31)), key=likelihood)


def _span_labels(forms: Sequence[str], window: Candidates, example: Example) -> list[Label | None]:
    """Each candidate's label, unless it lies inside a longer candidate that has one."""
    by_key = {name_key(form): label for label in example.entities for form in label.forms}
    labels = [by_key.get(name_key(form)) for form in forms]
    labelled = [span for span, label in zip(window.spans, labels, strict=True) if label]
    return [
        None if any(o != span and o[0] <= span[0] and span[1] <= o[1] for o in labelled) else label
        for span, label in zip(window.spans, labels, strict=True)
    ]


def _fit_rescoring(readings: Sequence[Reading], lexicon: Lexicon) -> Weights:
    features, right, labelled = [], [], []
    for example, window in readings:
        forms = [example.text[start:end] for start, end in window.spans]
        counts, labels = lexicon.counts([*map(name_key, forms)]), _span_labels(forms, window, example)
        features += span_evidence(forms, window, counts).tolist()
        right += [label is not None for label in labels]
        labelled += [row for row in zip(labels, window.type, window.role, counts, strict=True) if row[0]]
    found, types, roles, known = zip(*labelled, strict=True)
    return Weights(
        span=_logistic(features, right)[0],
        type_prior=_best_power(
            types, [row[TYPE_COUNTS] for row in known], [ENTITY_TYPES.index(e.type) for e in found]
        ),
        role_prior=_best_power(
            roles, [row[ROLE_COUNTS] for row in known], [ROLES.index(e.role) for e in found]
        ),
    )


def _sentences(text: str) -> list[Span]:
    return list(pairwise([*sentence_starts(text), len(text)]))


def _fit_terms(readings: Sequence[Reading], weights: Weights) -> Weights:
    """Adds the weights that decide a group of mentions: its confidence and its role."""
    features, right, role_features, roles = [], [], [], []
    for example, window in readings:
        text = example.text
        groups = group_mentions(choose_mentions(text, [window]), [window], abbreviations_in(text))
        matched = match([[text[slice(*m.span)] for m in group] for group in groups], example.entities)
        features += [evidence(group) for group in groups]
        right += [number in matched for number in range(len(groups))]
        role_features += [role_evidence(text, groups[number], _sentences(text)) for number in matched]
        roles += [ROLES.index(label.role) for label in matched.values()]
    # A blank example of each role keeps its row, should the held-out papers lack that role.
    role_features += [[0.0] * len(role_features[0])] * len(ROLES)
    by_role = _logistic(role_features, [*roles, *range(len(ROLES))], strength=ROLE_REGULARISATION)
    return replace(weights, confidence=_logistic(features, right)[0], role=by_role)


def _report(readings: Sequence[Reading], weights: Weights) -> None:
    found = [
        (decide_terms(e.text, [window], _sentences(e.text), abbreviations_in(e.text), weights), e.entities)
        for e, window in readings
    ]
    for threshold in THRESHOLDS:
        kept = [([term for term in terms if term.confidence >= threshold], labels) for terms, labels in found]
        print(f"held out, confidence {threshold}:", f1_scores(kept))


def calibrate(work: Path, folder: Path) -> None:
    model = SpanModel(folder)
    held_out = [example for example in read_examples(work) if example.part == "held_out"]
    readings = [Reading(e, w) for e in held_out for w in model.predict(e.text, set()).windows if w.spans]
    weights = _fit_rescoring(readings, model.lexicon)
    readings = [Reading(e, rescore(e.text, window, model.lexicon, weights)) for e, window in readings]
    weights = _fit_terms(readings, weights)
    config = msgspec.json.encode(replace(model.config, weights=weights))
    (folder / "config.json").write_bytes(msgspec.json.format(config) + b"\n")
    _report(readings, weights)
