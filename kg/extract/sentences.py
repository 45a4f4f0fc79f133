"""The `kg_sentences` component: sentence boundaries by rule, made for abstracts."""

import re
from bisect import bisect_left
from pathlib import Path
from typing import Any, cast

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

_BOUNDARY = re.compile(r"\n\s*|([.?!。])[\"'”’)\]]*\s+")
_NOT_FINAL = frozenset((Path(__file__).parent / "not_sentence_final.txt").read_text("utf-8").split())
_INITIALS = re.compile(r"(?:[A-Z]\.){2,}")
#: Names such as iGibson and β-VAE can open a sentence without a capital.
_LOWER_CASE_WORD = re.compile(r"[a-z]+(?:-[a-z]+)*(?:\s|[,.;:)]|$)")


def sentence_starts(text: str) -> list[int]:
    """
    >>> sentence_starts("A title\\nWe beat Li et al. (2020), e.g. on MNIST. iGPT loses.")
    [0, 8, 49]
    """
    starts = [0]
    for match in _BOUNDARY.finditer(text):
        if match[1] and "\n" not in match[0]:
            word = text[max(0, match.start() - 12) : match.start() + 1].split()[-1].lstrip("([")
            if word.lower() in _NOT_FINAL or _INITIALS.fullmatch(word):
                continue
            if _LOWER_CASE_WORD.match(text, match.end()):
                continue
        if match.end() < len(text):
            starts.append(match.end())
    return starts


@Language.component("kg_sentences", assigns=["token.is_sent_start"])
def mark_sentences(doc: Doc) -> Doc:
    """A line break always ends a sentence. Boundaries that an earlier component set are kept."""
    if len(doc) and not doc.has_annotation("SENT_START"):
        offsets = doc.to_array("IDX").tolist()
        flags = np.full((len(doc), 1), -1)
        flags[[min(bisect_left(offsets, start), len(doc) - 1) for start in sentence_starts(doc.text)]] = 1
        doc.from_array(["SENT_START"], cast(Any, flags.astype(np.uint64)))
    return doc
