"""Text as the span model sees it: words, their pieces and a few hints. Training shares this code."""

import re
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from kg.names import singular
from kg.records import Span

#: A line break is a word of its own: the first one ends the title.
WORD = re.compile(r"[^\W_]+|\S|\n")
#: Longer words are hashes, sequences or scripts without spaces; their start is enough.
MAX_PIECES_PER_WORD = 8
#: Ids of all hints together: 18 for shape and spacing, 4 for place, 5 for frequency.
HINT_IDS = 27


class Window(NamedTuple):
    """The model's input for as many words as the encoder reads at once."""

    pieces: NDArray[np.int64]
    #: Shape, place and frequency of each piece's word.
    hints: NDArray[np.int64]
    #: Each word's first and last piece.
    bounds: NDArray[np.int64]
    #: Equal for words that differ only in case or plural; 0 for punctuation.
    stems: NDArray[np.int64]


class _Word(NamedTuple):
    pieces: tuple[int, ...]
    shape: int
    stem: str


def split_words(text: str) -> list[Span]:
    return [match.span() for match in WORD.finditer(text)]


def _shape(word: str) -> int:
    """The capitals and digits that an uncased vocabulary cannot see."""
    if not word.isalnum():
        return 0
    if not word.isalpha():
        return 1 if word.isdigit() else 2
    if word.islower():
        return 3
    if word.isupper():
        return 4 if len(word) == 1 else 5
    if word.istitle():
        return 6
    return 7 if word[:-1].isupper() else 8


class WordEncoder:
    """Encodes word by word, which gives each word's pieces without offsets and lets them be cached."""

    def __init__(self, tokenizer_file: Path) -> None:
        tokenizer: Any = Tokenizer.from_file(str(tokenizer_file))
        # Training needs a release of tokenizers that has no compile step.
        self._tokenizer = tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer
        self._open, self._close = self._tokenizer.encode("").ids
        self._word = lru_cache(maxsize=1 << 17)(self._encode_word)

    def _encode_word(self, word: str, spaced: bool) -> _Word:
        pieces = self._tokenizer.encode(" " * spaced + word, add_special_tokens=False).ids
        if word == "\n" or not pieces:
            pieces = [self._close]
        stem = singular(word) if word.isalnum() else ""
        return _Word(tuple(pieces[:MAX_PIECES_PER_WORD]), 2 * _shape(word) + spaced, stem)

    def _words(self, text: str, spans: Sequence[Span]) -> list[_Word]:
        return [self._word(text[start:end], not start or text[start - 1].isspace()) for start, end in spans]

    def piece_counts(self, text: str, spans: Sequence[Span]) -> list[int]:
        return [len(word.pieces) for word in self._words(text, spans)]

    def encode(self, text: str, spans: Sequence[Span]) -> Window:
        words = self._words(text, spans)
        numbers = {"": 0}
        stems = np.array([numbers.setdefault(word.stem, len(numbers)) for word in words], dtype=np.int64)
        title_end = text.find("\n")
        in_title = np.array([start < title_end for start, _ in spans])
        counts = np.bincount(stems)[stems]
        title_counts = np.bincount(stems[in_title], minlength=len(numbers))[stems]
        in_both = (title_counts > 0) & (title_counts < counts)
        place = 18 + 2 * in_title + (in_both & (stems > 0))
        frequency = 22 + np.minimum(counts, 4) * (stems > 0)
        hints = np.stack([np.array([word.shape for word in words]), place, frequency], axis=1)
        lengths = np.array([len(word.pieces) for word in words])
        last = np.cumsum(lengths)
        edge = [[0, 18, 22]]
        return Window(
            pieces=np.array([self._open, *(p for word in words for p in word.pieces), self._close], np.int64),
            hints=np.concatenate([edge, np.repeat(hints, lengths, axis=0), edge]).astype(np.int64),
            bounds=np.stack([last - lengths + 1, last], axis=1).astype(np.int64),
            stems=stems,
        )
