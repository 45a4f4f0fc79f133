"""Counts phrases over all papers, and their labels over the labelled ones."""

import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from spacy.lang.en.stop_words import STOP_WORDS

from kg.extract.lexicon import COLUMNS, PAPERS, ROLE_COUNTS, SEEN, TYPE_COUNTS, key_hash
from kg.names import name_key, name_words
from kg.records import ENTITY_TYPES, ROLES
from training.examples import read_examples

MAX_WORDS = 5
#: Rarer phrases are most of all phrases; they are left out unless they are labelled.
MIN_PAPERS = 3
_BREAK = re.compile(r"[,;:()?!\n]|\.(?:\s|$)")
#: Stop words that begin real terms: few-shot, self-attention, second-order.
_EDGE_STOPS = STOP_WORDS - {
    "few",
    "first",
    "second",
    "one",
    "two",
    "top",
    "out",
    "in",
    "off",
    "on",
    "over",
    "under",
}


def _phrases(text: str) -> Iterator[str]:
    for clause in _BREAK.split(text):
        words = name_words.__wrapped__(clause)
        for first, word in enumerate(words):
            if word not in _EDGE_STOPS:
                for end in range(first + 1, min(first + MAX_WORDS, len(words)) + 1):
                    if words[end - 1] not in STOP_WORDS:
                        yield "".join(words[first:end])


def write_lexicon(work: Path, file: Path) -> None:
    """Held-out papers are not counted: they must look to the lexicon as new papers do."""
    papers = [e for e in read_examples(work) if e.part != "held_out" and e.is_whole_paper]
    held, seen, labels = [], [], []
    for paper in papers:
        own = {key_hash(name_key(form)): entity for entity in paper.entities for form in entity.forms}
        held.append(np.fromiter(own.keys() | set(map(key_hash, _phrases(paper.text))), np.uint32))
        if paper.part == "labelled":
            seen.append(held[-1])
            labels += [(key, ENTITY_TYPES.index(e.type), ROLES.index(e.role)) for key, e in own.items()]
    hashes, frequency = np.unique(np.concatenate(held), return_counts=True)
    labelled, kinds, roles = np.array(labels).T
    keep = (frequency >= MIN_PAPERS) | np.isin(hashes, labelled)
    hashes = hashes[keep]
    counts = np.zeros((COLUMNS, len(hashes)), np.int64)
    counts[PAPERS] = frequency[keep]
    all_seen = np.concatenate(seen)
    np.add.at(counts[SEEN], np.searchsorted(hashes, all_seen[np.isin(all_seen, hashes)]), 1)
    np.add.at(counts[TYPE_COUNTS], (kinds, np.searchsorted(hashes, labelled)), 1)
    np.add.at(counts[ROLE_COUNTS], (roles, np.searchsorted(hashes, labelled)), 1)
    np.savez_compressed(file, hashes=hashes, counts=counts.clip(max=2**16 - 1).astype(np.uint16))
