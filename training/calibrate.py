"""Fits the confidence of the int8 model on the held-out papers, and reports how it does there."""

from pathlib import Path

import msgspec
from sklearn.linear_model import LogisticRegression

from kg.extract.abbreviations import abbreviations_in
from kg.extract.grouping import choose_mentions, evidence, group_mentions
from kg.extract.sentences import sentence_starts
from kg.extract.span_model import SpanModel
from kg.extract.terms import decide_terms
from training.examples import read_examples
from training.score import f1_scores, match

THRESHOLDS = (0.3, 0.35, 0.4, 0.45, 0.5, 0.6)


def calibrate(work: Path, folder: Path) -> None:
    model = SpanModel(folder)
    papers = [
        (e, model.predict(e.text, set(sentence_starts(e.text))).windows, abbreviations_in(e.text))
        for e in read_examples(work)
        if e.part == "held_out"
    ]
    features, right = [], []
    for example, windows, defined in papers:
        groups = group_mentions(choose_mentions(example.text, windows), windows, defined)
        forms = [[example.text[slice(*mention.span)] for mention in group] for group in groups]
        matched = match(forms, example.entities)
        features += map(evidence, groups)
        right += [number in matched for number in range(len(groups))]
    fitted = LogisticRegression(fit_intercept=False).fit(features, right)
    weights = tuple(fitted.coef_[0].round(4).tolist())
    config = msgspec.structs.replace(model.config, calibration=weights)
    (folder / "config.json").write_bytes(msgspec.json.format(msgspec.json.encode(config)) + b"\n")
    found = [(decide_terms(e.text, w, [(0, len(e.text))], defined, weights), e) for e, w, defined in papers]
    for threshold in THRESHOLDS:
        kept = [([term for term in terms if term.confidence >= threshold], e.entities) for terms, e in found]
        print(f"held out, confidence {threshold}:", f1_scores(kept))
