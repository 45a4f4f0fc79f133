"""Known errors stay visible, and fixed ones stay fixed. `right` is the form's type, or null for no entity."""

import json
from pathlib import Path

import pytest

from kg.extract import CONFIDENCE_FLOOR, extract

MISSES = [*map(json.loads, (Path(__file__).parent / "known_misses.jsonl").read_bytes().splitlines())]
OPEN = pytest.mark.xfail(strict=True, reason="a known miss; if it passes, mark it as fixed")
#: Clear of the default threshold, so that another CPU's rounding does not flip a case.
SURE = 0.6


@pytest.mark.parametrize(
    "miss", [pytest.param(m, id=m["kind"], marks=[OPEN] if m["state"] == "open" else []) for m in MISSES]
)
def test_the_form_has_its_right_type(miss):
    least = SURE if miss["right"] else CONFIDENCE_FLOOR
    terms = [term for term in next(extract([miss["text"]])).terms if term.confidence >= least]
    assert {form: term.type for term in terms for form in term.forms}.get(miss["form"]) == miss["right"]
