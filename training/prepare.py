"""Joins the labels to the papers' cleaned text, and adds the odd shapes that real input has."""

import gzip
import json
import random
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec
from msgspec.structs import replace

from kg.clean import clean_record
from kg.extract.words import split_words
from kg.records import Record
from training.bases import STUDENT, word_encoder
from training.examples import Example, Label

LABELS = Path(__file__).parent / "labels"
#: Labelled papers that no network trains on. Calibration and thresholds come from them.
HELD_OUT = 300
#: The shares of papers that are also shown without a title, as a title alone and as one sentence.
UNTITLED, TITLE_ONLY, ONE_SENTENCE = 0.08, 0.05, 0.2
#: Copies of each invented passage with other dataset names, so that the context is what is learned.
SWAPS = 3
MAX_PIECES = 505
MIN_LABELLED = 50


class Labelled(msgspec.Struct):
    id: str
    entities: tuple[Label, ...]
    text: str = ""


def _read_labels(path: Path) -> list[Labelled]:
    return msgspec.json.Decoder(Labelled).decode_lines(path.read_bytes())


def _read_texts(papers: Path) -> dict[str, str]:
    texts = {}
    for path in sorted([*papers.rglob("*.jsonl"), *papers.rglob("*.jsonl.gz")]):
        content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
        for row in map(json.loads, content.splitlines()):
            record = clean_record(Record(title=row["title"], abstract=row.get("abstract") or ""))
            texts[row["id"]] = f"{record.title}\n{record.abstract}"
    for excluded in (LABELS / "excluded.txt").read_text("utf-8").split():
        texts.pop(excluded, None)
    return texts


def _fragments(paper: Example, rng: random.Random) -> Iterator[Example]:
    title, _, abstract = paper.text.partition("\n")
    sentence = rng.choice(re.split(r"(?<=[a-z]{2}\.) (?=[A-Z])", abstract))
    for name, share, text in (
        ("untitled", UNTITLED, f"\n{abstract}"),
        ("title", TITLE_ONLY, f"{title}\n"),
        ("sentence", ONE_SENTENCE, f"\n{sentence}"),
    ):
        if rng.random() < share:
            yield replace(paper, id=f"{paper.id}/{name}", text=text)


def _invented(rng: random.Random) -> Iterator[Example]:
    passages = _read_labels(LABELS / "invented.jsonl")
    names = sorted({e.forms[0] for p in passages for e in p.entities if e.type == "dataset"})
    for passage in passages:
        yield Example(passage.id, f"\n{passage.text}", "labelled", passage.entities)
        for copy in range(SWAPS):
            text, entities = passage.text, []
            for entity in passage.entities:
                name = rng.choice(names)
                swap = entity.type == "dataset" and len(entity.forms) == 1
                text = text.replace(entity.forms[0], name) if swap else text
                entities.append(replace(entity, forms=(name,)) if swap else entity)
            if text != passage.text:
                yield Example(f"{passage.id}/{copy}", f"\n{text}", "labelled", tuple(entities))


def prepare(papers: Path, work: Path, own_labels: Sequence[Path] = (), *, unlabelled: bool = True) -> None:
    rng = random.Random(0)
    texts = _read_texts(papers)
    first = _read_labels(LABELS / "train.jsonl")
    own = [row for path in own_labels for row in _read_labels(path)]
    labels = {row.id: row.entities for row in first + _read_labels(LABELS / "more.jsonl") + own}
    if missing := sorted(labels.keys() - texts.keys()):
        print(f"{papers} lacks {len(missing)} labelled papers, such as {missing[0]}; they are left out")
    # A user's own field decides the calibration of a model for that field.
    pool = sorted({row.id for row in own or first} & texts.keys())
    if len(pool) < MIN_LABELLED:
        raise SystemExit(f"Only {len(pool)} labelled papers are in {papers}; training needs {MIN_LABELLED}.")
    held_out = set(rng.sample(pool, min(HELD_OUT, len(pool) // 5)))
    examples = list(_invented(rng))
    for name, text in sorted(texts.items()):
        if name in held_out:
            examples.append(Example(name, text, "held_out", labels[name]))
        elif unlabelled or name in labels:
            paper = Example(name, text, "labelled" if name in labels else "unlabelled", labels.get(name, ()))
            examples += [paper, *_fragments(paper, rng)]
    encoder = word_encoder(STUDENT)
    fitting = [e for e in examples if sum(encoder.piece_counts(e.text, split_words(e.text))) <= MAX_PIECES]
    (work / "examples.jsonl").write_bytes(msgspec.json.Encoder().encode_lines(fitting))
    print(f"{len(fitting)} examples; {len(examples) - len(fitting)} longer than one window are left out")
