"""Larger teachers learn the labels and then label every paper; a sentence encoder gives the vectors."""

import pickle
import random
from pathlib import Path

import numpy as np
import torch
from torch.nn import functional as F

from kg.extract.words import split_words
from training.bases import TEACHER, load_tokenizer, new_network, word_encoder
from training.batches import Item, by_length, pad_windows
from training.examples import locate, read_examples
from training.fit import DEVICE, Recipe, fit, predict
from training.network import VECTOR_SIZE
from training.targets import Target, blend

#: They differ by their seeds.
TEACHERS = 2
RECIPE = Recipe(2, encoder_rate=1e-4, head_rate=6e-4, pieces_per_batch=6000, masking=0.05)


def teach(work: Path, number: int) -> None:
    torch.manual_seed(number)
    examples, encoder = read_examples(work), word_encoder(TEACHER)
    windows = [encoder.encode(e.text, split_words(e.text)) for e in examples]
    items = [
        Item(window, locate(example), np.zeros(VECTOR_SIZE, np.float16))
        for example, window in zip(examples, windows, strict=True)
        if example.part == "labelled"
    ]
    network = new_network(TEACHER)
    fit(network, items, RECIPE, load_tokenizer(TEACHER)[1], work / f"teacher-{number}.checkpoint")
    (work / f"teacher-{number}.pickle").write_bytes(pickle.dumps(predict(network, windows)))


def agree(work: Path) -> None:
    """The teachers' mean opinion of each example; labels, where there are any, count as much again."""
    opinions = [pickle.loads(path.read_bytes()) for path in sorted(work.glob("teacher-*.pickle"))]
    targets: list[Target] = []
    for example, *said in zip(read_examples(work), *opinions, strict=True):
        targets.append(blend([blend(said), locate(example)] if example.part == "labelled" else said))
    (work / "targets.pickle").write_bytes(pickle.dumps(targets))


@torch.inference_mode()
def teach_vectors(work: Path) -> None:
    """Centred and cut to their main components, since all papers share much of a raw vector."""
    network, encoder = new_network(TEACHER).to(DEVICE).eval(), word_encoder(TEACHER)
    texts = [example.text.strip().replace("\n", ". ") or "." for example in read_examples(work)]
    windows = [encoder.encode(text, split_words(text)) for text in texts]
    vectors = torch.zeros(len(windows), network.input_hints.embedding_dim, device=DEVICE)
    for batch in by_length([len(window.pieces) for window in windows], 32_000, random.Random(0)):
        pieces, hints, _, _, mask = (t.to(DEVICE) for t in pad_windows([windows[i] for i in batch]))
        with torch.autocast(DEVICE, torch.bfloat16, enabled=DEVICE == "cuda"):
            vectors[batch] = F.normalize(
                (network.encode(pieces, hints, mask) * mask[..., None]).sum(1).float()
            )
    vectors -= vectors.mean(0)
    axes = torch.linalg.eigh(vectors.T @ vectors).eigenvectors[:, -VECTOR_SIZE:]
    np.save(work / "vectors.npy", F.normalize(vectors @ axes).half().cpu().numpy())
