"""The words of a text and its pairs of neighbouring words, as numbers."""

import re
import zlib
from collections.abc import Iterable
from importlib.resources import files

import numpy as np

from kg.names import singular

STOPWORDS = frozenset(files("kg.relate").joinpath("stopwords.txt").read_text("utf-8").split())
#: Words that begin alike count as one (quantize, quantization). It did as well as whole words or better.
STEM_LETTERS = 6
#: What a word of the title and a pair of words count for, against one word of the abstract.
TITLE_COUNT, PAIR_COUNT = 3.0, 0.5
#: Hyphens and slashes join words; any other mark keeps two words from being a pair.
_TOKEN = re.compile(r"\w+|[^\w\s/-]")


class _Codes(dict[str, int]):
    """A number for each stem that is the same in every run; zero for what is no word."""

    def __missing__(self, token: str) -> int:
        is_word = len(token) > 1 and token not in STOPWORDS and not token.isdigit()
        self[token] = code = zlib.crc32(singular(token)[:STEM_LETTERS].encode()) if is_word else 0
        return code


def read_words(texts: Iterable[str]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each word or pair in these texts (title, line break, abstract): its text's number, code and count."""
    code_of = _Codes().__getitem__
    codes: list[int] = []
    ends = [0]
    for text in texts:
        for part in text.lower().partition("\n")[::2]:
            codes += map(code_of, _TOKEN.findall(part))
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
