"""When two spellings are one name. Extraction, linking and look-ups all compare names this way."""

import re
import unicodedata
from functools import lru_cache

_WORD = re.compile(r"[^\W_]+(?:\.\d+)*[+#*]*")
_IRREGULAR = {
    "analyses": "analysis", "biases": "bias", "corpora": "corpus", "criteria": "criterion",
    "equilibria": "equilibrium", "hypotheses": "hypothesis", "indices": "index", "matrices": "matrix",
    "maxima": "maximum", "minima": "minimum", "optima": "optimum", "phenomena": "phenomenon",
    "spectra": "spectrum", "vertices": "vertex", "caches": "cache", "series": "series",
}  # fmt: skip


def singular(word: str) -> str:
    """A word without its plural ending, in lower case. A capital S belongs to the name: NAS, LPIPS."""
    lower = word.lower()
    if lower in _IRREGULAR:
        return _IRREGULAR[lower]
    if len(word) < 3 or not word.endswith("s"):
        return lower
    if word[-2].isupper():
        return lower[:-1]
    if len(word) < 4 or lower.endswith(("ss", "us", "is", "bias")):
        return lower
    if lower.endswith("ies") and len(word) > 4:
        return lower[:-3] + "y"
    return lower[:-2] if lower.endswith(("sses", "shes", "ches", "xes")) else lower[:-1]


def without_accents(text: str) -> str:
    """The text without accents, and with ligatures and the like as plain letters."""
    if text.isascii():
        return text
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


@lru_cache(maxsize=1 << 18)
def name_words(name: str) -> tuple[str, ...]:
    """The words of a name, singular and without case or accents."""
    return tuple(map(singular, _WORD.findall(without_accents(name))))


def name_key(name: str) -> str:
    """Equal for names that differ only in case, accents, hyphens, spaces or plurals.

    >>> name_key("Celeb-A") == name_key("CelebA"), name_key("LLMs") == name_key("llm")
    (True, True)
    >>> name_key("GPT-3.5") == name_key("GPT-35"), name_key("DeepLabv3+") == name_key("DeepLabv3")
    (False, False)
    """
    return "".join(name_words(name)) or name
