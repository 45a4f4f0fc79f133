"""The small student learns the teachers' labels and vectors for every paper."""

import json
import pickle
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch

from kg.extract.words import WORD, WordEncoder, split_words
from training.bases import STUDENT, load_tokenizer, new_network
from training.batches import Item
from training.examples import Example, locate, read_examples
from training.fit import Recipe, fit
from training.network import SpanNetwork

RECIPE = Recipe(5, encoder_rate=3e-4, head_rate=1e-3, pieces_per_batch=16_000, masking=0.06, vector_weight=12)
#: For the labelled papers alone: far fewer texts, so smaller batches.
UNTAUGHT_RECIPE = Recipe(
    3, encoder_rate=2e-4, head_rate=1e-3, pieces_per_batch=1500, masking=0.05, vector_weight=10
)
#: A word in this many texts gets a piece of its own. Fewer pieces make every build quicker.
MIN_TEXTS_FOR_PIECE = 30


def _add_common_words(network: SpanNetwork, examples: Sequence[Example], tokenizer_file: Path) -> None:
    tokenizer = load_tokenizer(STUDENT)[0]
    config = json.loads(tokenizer.to_str())
    vocabulary = config["model"]["vocab"]
    counts = Counter(word for example in examples for word in set(WORD.findall(example.text.lower())))
    common = sorted(word for word, count in counts.items() if count >= MIN_TEXTS_FOR_PIECE)
    words = [word for word in common if word.isascii() and word.isalnum() and word not in vocabulary]
    old = network.encoder.get_input_embeddings().weight.detach()
    new = [old[tokenizer.encode(word, add_special_tokens=False).ids].mean(0, keepdim=True) for word in words]
    network.encoder.set_input_embeddings(torch.nn.Embedding.from_pretrained(torch.cat([old, *new]), False))
    vocabulary.update({word: number for number, word in enumerate(words, len(old))})
    tokenizer_file.write_text(json.dumps(config, separators=(",", ":")), "utf-8")


def distil(work: Path, epochs: int | None = None) -> None:
    """Without teachers' targets in `work`, the student learns from the labels alone."""
    torch.manual_seed(0)
    examples, network = read_examples(work), new_network(STUDENT)
    _add_common_words(network, examples, work / "tokenizer.json")
    encoder = WordEncoder(work / "tokenizer.json")
    taught = work / "targets.pickle"
    targets = pickle.loads(taught.read_bytes()) if taught.exists() else map(locate, examples)
    items = [
        Item(encoder.encode(example.text, split_words(example.text)), target, vector)
        for example, target, vector in zip(examples, targets, np.load(work / "vectors.npy"), strict=True)
        if example.part != "held_out"
    ]
    recipe = RECIPE if taught.exists() else UNTAUGHT_RECIPE
    recipe = recipe._replace(epochs=epochs or recipe.epochs)
    fit(network, items, recipe, load_tokenizer(STUDENT)[1], work / "student.checkpoint")
    torch.save(network.half().cpu().state_dict(), work / "student.pt")
