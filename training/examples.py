"""A text to learn from, and where its labelled entities stand in it."""

from collections import defaultdict
from pathlib import Path
from typing import Literal

import msgspec
import numpy as np

from kg.extract.words import split_words
from kg.names import singular
from kg.records import ENTITY_TYPES, ROLES, EntityType, Role
from training.targets import MAX_SPAN_WORDS, Target


class Label(msgspec.Struct, frozen=True):
    type: EntityType
    role: Role
    forms: tuple[str, ...]


class Example(msgspec.Struct, frozen=True):
    id: str
    #: Title, line break, abstract, as `Paper.text`.
    text: str
    part: Literal["labelled", "unlabelled", "held_out"]
    entities: tuple[Label, ...] = ()

    @property
    def is_whole_paper(self) -> bool:
        """Fragments and invented passages lack a title or an abstract."""
        return not self.text.startswith("\n") and not self.text.endswith("\n")


def read_examples(work: Path) -> list[Example]:
    return msgspec.json.Decoder(Example).decode_lines((work / "examples.jsonl").read_bytes())


def _stems(text: str) -> list[str]:
    """Dashes and markup are blank, so that they do not tell two spellings apart."""
    words = (text[start:end] for start, end in split_words(text))
    return ["" if word in "-–_^${}\\" else singular(word) for word in words]


def locate(example: Example) -> Target:
    """Each place where a form stands is a mention, unless it overlaps a longer one."""
    owners: dict[str, int] = {}
    for number, entity in enumerate(example.entities):
        for form in entity.forms:
            owners.setdefault("".join(_stems(form)), number)
    # Short forms match in their own case only: IS and OR are also words.
    short = {form.rstrip("s") for entity in example.entities for form in entity.forms}
    words, stems = split_words(example.text), _stems(example.text)
    found = defaultdict(list)
    for first in range(len(stems)):
        key = ""
        for width, stem in enumerate(stems[first : first + MAX_SPAN_WORDS], 1):
            key += stem
            written = example.text[words[first][0] : words[first + width - 1][1]]
            if stems[first] and stem and key in owners and (len(key) > 3 or written.rstrip("s") in short):
                found[width].append((first, owners[key]))
    taken: set[int] = set()
    spans, entities = [], []
    for width in sorted(found, reverse=True):
        for first, number in found[width]:
            if taken.isdisjoint(range(first, first + width)):
                taken.update(range(first, first + width))
                spans.append((first, width))
                entities.append(number)
    labels = [example.entities[number] for number in entities]
    return Target(
        spans=np.array(spans, np.int16).reshape(-1, 2),
        mention=np.ones(len(spans), np.float16),
        type=np.eye(len(ENTITY_TYPES), dtype=np.float16)[[ENTITY_TYPES.index(e.type) for e in labels]],
        role=np.eye(len(ROLES), dtype=np.float16)[[ROLES.index(e.role) for e in labels]],
        same=np.equal.outer(entities, entities).astype(np.float16),
    )
