"""The words of a text and its pairs of neighbouring words, as numbers."""

import re
import string
import zlib
from collections.abc import Iterable
from importlib.resources import files

import numpy as np

from kg.names import singular
from kg.relate.features import Counts

STOPWORDS = frozenset(files("kg.relate").joinpath("stopwords.txt").read_text("utf-8").split())
#: Words that begin alike count as one (quantize, quantization). It did as well as whole words or better.
STEM_LETTERS = 6
#: What a word of the title and a pair of words count for, against one word of the abstract.
TITLE_COUNT, PAIR_COUNT = 3.0, 0.5
#: Hyphens and slashes join words; any other mark becomes a full stop, which no pair reaches across.
_MARKS = string.punctuation.replace("-", "").replace("/", "").encode()
_PLAIN = bytes.maketrans(b"-/" + _MARKS, b"  " + b"." * len(_MARKS))
_RARE_MARK = re.compile(r"[^\x00-\x7f\w]")


class _Codes(dict[bytes, int]):
    """A number for each stem that is the same in every run; zero for what is no word."""

    def __missing__(self, token: bytes) -> int:
        word = token.decode()
        is_word = len(word) > 1 and word not in STOPWORDS and not word.isdigit()
        self[token] = code = zlib.crc32(singular(word)[:STEM_LETTERS].encode()) if is_word else 0
        return code


def _tokens(text: str) -> list[bytes]:
    """As bytes, which split much faster than text does by a regular expression.

    >>> _tokens("Low-rank (LoRA) naïve…")
    [b'low', b'rank', b'.', b'lora', b'.', b'na\\xc3\\xafve', b'.']
    """
    text = text if text.isascii() else _RARE_MARK.sub(".", text)
    return text.lower().encode().translate(_PLAIN).replace(b".", b" . ").split()


def read_words(texts: Iterable[str]) -> Counts:
    """For each word and pair in these texts (title, line break, abstract): its text, code and count."""
    code_of = _Codes().__getitem__
    codes: list[int] = []
    ends = [0]
    for text in texts:
        for part in text.partition("\n")[::2]:
            codes += map(code_of, _tokens(part))
            codes.append(0)
            ends.append(len(codes))
    words = np.array(codes, np.uint64)
    parts = np.repeat(np.arange(len(ends) - 1, dtype=np.int32), np.diff(ends))
    counts = np.where(parts % 2, np.float32(1), np.float32(TITLE_COUNT))
    single = np.flatnonzero(words)
    paired = single[words[single + 1] > 0]
    return (
        np.concatenate([parts[single], parts[paired]]) // 2,
        np.concatenate([words[single], words[paired] << np.uint64(32) | words[paired + 1]]),
        np.concatenate([counts[single], counts[paired] * PAIR_COUNT]),
    )
