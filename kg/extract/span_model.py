"""Runs the ONNX span model over one text, in as many windows as it takes."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kg.errors import ModelError
from kg.extract.lexicon import Lexicon
from kg.extract.model_folder import model_folder, read_config
from kg.extract.words import Window, WordEncoder, split_words
from kg.records import Span

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
import onnxruntime

Scores = NDArray[np.floating]


class Candidates(NamedTuple):
    """The likeliest spans of one window. All scores are probabilities."""

    spans: list[Span]
    mention: Scores
    type: Scores
    role: Scores
    #: For each pair: that both name one thing.
    same: Scores


class Prediction(NamedTuple):
    windows: list[Candidates]
    vector: Scores


class SpanModel:
    """Safe to call from many threads. Texts are never batched: int8 scales come from the whole
    batch, so a paper's result would depend on its batch-mates."""

    def __init__(self, model: Path | None = None) -> None:
        folder = model_folder(model)
        self.config = read_config(folder)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False  # it plans memory again for every new length
        options.log_severity_level = 4
        try:
            self.lexicon = Lexicon(folder / "lexicon.npz")
            self._encoder = WordEncoder(folder / "tokenizer.json")
            self._session = onnxruntime.InferenceSession(
                folder / "model.onnx", options, providers=["CPUExecutionProvider"]
            )
        except Exception as error:  # the three libraries share no base class of errors
            raise ModelError(f"The model in {folder} cannot be loaded: {error}".splitlines()[0]) from error
        if tuple(node.name for node in self._session.get_inputs()) != Window._fields:
            raise ModelError(f"{folder / 'model.onnx'} is not a span model written by `python -m training`.")

    def _windows(self, text: str, sentence_starts: set[int]) -> Iterator[Sequence[Span]]:
        """Windows of about equal size, cut between sentences unless one sentence is too long."""
        words = split_words(text)
        counts = self._encoder.piece_counts(text, words)
        left, first = sum(counts), 0
        while left > self.config.window:
            share = left / np.ceil(left / self.config.window)
            totals = np.cumsum(counts[first : first + self.config.window])
            fit = int(np.searchsorted(totals, self.config.window, side="right"))
            cuts = [n for n in range(fit // 3 + 1, fit + 1) if words[first + n][0] in sentence_starts]
            size = min(cuts, key=lambda n: abs(totals[n - 1] - share), default=fit)
            yield words[first : first + size]
            left, first = left - int(totals[size - 1]), first + size
        yield words[first:]

    def predict(self, text: str, sentence_starts: set[int]) -> Prediction:
        text = text if text.strip() else "\n"  # the encoder needs a word
        windows, vectors = [], []
        for words in self._windows(text, sentence_starts):
            window = self._encoder.encode(text, words)
            places, mention, kind, role, same, vector = self._session.run(None, window._asdict())
            keep = np.flatnonzero(mention > 0.01)
            spans = [(words[first][0], words[last][1]) for first, last in places[keep].tolist()]
            windows.append(Candidates(spans, mention[keep], kind[keep], role[keep], same[keep][:, keep]))
            vectors.append(vector * len(words))
        total = np.sum(vectors, axis=0)
        return Prediction(windows, total / np.sqrt((total * total).sum()))
