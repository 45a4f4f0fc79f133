"""The pretrained encoders that training starts from."""

import tempfile
from pathlib import Path
from typing import Any

from transformers import AutoModel, AutoTokenizer

from kg.extract.words import WordEncoder
from training.network import SpanNetwork

#: The only one that ships.
STUDENT = "sentence-transformers/all-MiniLM-L6-v2"
#: Trained on scientific papers; it also teaches the student's vectors.
TEACHER = "sentence-transformers/all-mpnet-base-v2"


def load_tokenizer(base: str) -> tuple[Any, int]:
    """The base's tokenizer, made to neither pad nor cut, and the id of its mask token."""
    loaded = AutoTokenizer.from_pretrained(base)
    loaded.backend_tokenizer.no_padding()
    loaded.backend_tokenizer.no_truncation()
    return loaded.backend_tokenizer, loaded.mask_token_id


def word_encoder(base: str) -> WordEncoder:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "tokenizer.json")
        load_tokenizer(base)[0].save(str(file))
        return WordEncoder(file)


def new_network(base: str) -> SpanNetwork:
    encoder = AutoModel.from_pretrained(base).float()
    return SpanNetwork(encoder, encoder.config.hidden_size)
