"""Decides each group of mentions: its forms, type, role, confidence and sentence."""

import math
from collections.abc import Sequence

import numpy as np

from kg.extract.grouping import Mention, choose_mentions, evidence, group_mentions
from kg.extract.model_folder import CONFIDENCE_FLOOR, Weights
from kg.extract.roles import decide_role, showing_sentence
from kg.extract.span_model import Candidates
from kg.records import ENTITY_TYPES, Span, Term


def _forms(text: str, group: Sequence[Mention]) -> tuple[str, ...]:
    """The longest name first; spellings of one name in the order of the text."""
    ordered = sorted(group, key=lambda mention: (-len(mention.key), mention.span))
    return tuple(dict.fromkeys(text[slice(*mention.span)] for mention in ordered))


def decide_terms(
    text: str,
    windows: Sequence[Candidates],
    sentences: Sequence[Span],
    abbreviations: Sequence[tuple[str, str]],
    weights: Weights,
) -> tuple[Term, ...]:
    """The text's terms, in the order of their first mentions."""
    terms = []
    for group in group_mentions(choose_mentions(text, windows), windows, abbreviations):
        logit = sum(weight * value for weight, value in zip(weights.confidence, evidence(group), strict=True))
        confidence = round(1 / (1 + math.exp(-logit)), 2)
        if confidence < CONFIDENCE_FLOOR:
            continue
        total = sum(mention.score for mention in group)
        type_scores = np.sum([mention.type * (mention.score / total) for mention in group], axis=0)
        role = decide_role(text, group, sentences, weights.role)
        terms.append(
            Term(
                forms=_forms(text, group),
                type=ENTITY_TYPES[type_scores.argmax()],
                role=role,
                confidence=confidence,
                type_scores=tuple(round(score, 2) for score in type_scores.tolist()),
                mentions=tuple(sorted(mention.span for mention in group)),
                sentence=showing_sentence(text, group, role, sentences),
            )
        )
    return tuple(sorted(terms, key=lambda term: term.mentions))
