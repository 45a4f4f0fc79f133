"""Large teachers learn the labels and then label every paper; a sentence encoder gives the vectors."""

import pickle
import random
from pathlib import Path

import numpy as np
import torch
from torch.nn import functional as F

from kg.extract.words import split_words
from training.bases import LARGE_TEACHER, SIMILARITY_TEACHER, load_tokenizer, new_network, word_encoder
from training.batches import Item, by_length, pad_windows
from training.examples import locate, read_examples
from training.fit import DEVICE, Recipe, fit, predict
from training.network import VECTOR_SIZE
from training.targets import Target, blend

TEACHERS = (
    (LARGE_TEACHER, Recipe(4, encoder_rate=5e-5, head_rate=5e-4, pieces_per_batch=4800, masking=0.03)),
    (LARGE_TEACHER, Recipe(3, encoder_rate=6e-5, head_rate=6e-4, pieces_per_batch=4000, masking=0.0)),
    (LARGE_TEACHER, Recipe(4, encoder_rate=3e-5, head_rate=5e-4, pieces_per_batch=4800, masking=0.08)),
    (SIMILARITY_TEACHER, Recipe(6, encoder_rate=8e-5, head_rate=6e-4, pieces_per_batch=4800, masking=0.05)),
)


def teach(work: Path, number: int) -> None:
    base, recipe = TEACHERS[number]
    torch.manual_seed(number)
    examples, encoder = read_examples(work), word_encoder(base)
    windows = [encoder.encode(e.text, split_words(e.text)) for e in examples]
    items = [
        Item(window, locate(example), np.zeros(VECTOR_SIZE, np.float16))
        for example, window in zip(examples, windows, strict=True)
        if example.part == "labelled"
    ]
    network = new_network(base)
    fit(network, items, recipe, load_tokenizer(base)[1], work / f"teacher-{number}.checkpoint")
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
    network, encoder = new_network(SIMILARITY_TEACHER).to(DEVICE).eval(), word_encoder(SIMILARITY_TEACHER)
    texts = [example.text.strip().replace("\n", ". ") for example in read_examples(work)]
    windows = [encoder.encode(text, split_words(text or ".")) for text in (t or "." for t in texts)]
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
