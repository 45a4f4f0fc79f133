"""What the spelling of a name shows: its words, its core without a generic tail, and whether it is coined."""

import re
from functools import lru_cache

from kg.link.wordlists import word_set, word_table
from kg.names import name_words, without_accents

Words = tuple[str, ...]

SMALL_WORDS = word_set("small_words")
_SPELLINGS = word_table("spellings")
_METHOD_TAILS, _PROBLEM_TAILS = word_set("method_tails"), word_set("problem_tails")
_MODEL_TAILS, _MODEL_WORDS = word_set("model_tails"), word_set("model_words")
DATASET_TAILS = word_set("dataset_tails")
TAILS = _METHOD_TAILS | _PROBLEM_TAILS | _MODEL_TAILS | word_set("setting_tails")
_ACTIVITY_ENDINGS, _ACTIVITY_WORDS = tuple(sorted(word_set("activity_endings"))), word_set("activity_words")
_EMPTY_OPENERS = word_set("empty_openers")

_BRITISH = re.compile(r"(?<=...[lmnrt]i)s(?=ation$|ed$|ing$|er$)")
_CODED = re.compile(r"[^\W_][A-Z]|[A-Z][a-z]*-?[vV]?\d|\w\+")
_SLUG_WORD = re.compile(r"[^\W_]+(?:\.\d+)*")
_SEPARATORS = re.compile(r"(?<=[A-Z\d])s$|[\s\-‐‑–_]")


@lru_cache(maxsize=1 << 17)
def token_words(token: str) -> Words:
    """The words of a stretch without spaces: singular, lower case and in American spelling."""
    return tuple(
        [
            _SPELLINGS.get(word) or (_BRITISH.sub("z", word) if "is" in word else word)
            for word in name_words(token)
        ]
    )


def words_of(name: str) -> Words:
    """The words of a name. Joined, they are its key.

    >>> words_of("Bayesian Optimisation methods")
    ('bayesian', 'optimization', 'method')
    """
    words: Words = ()
    for token in name.split():
        words += token_words(token)
    return words


def key_of(name: str) -> str:
    """Equal for names that differ only in case, hyphens, plurals or British spelling."""
    return "".join(words_of(name)) or name


def core_of(words: Words) -> Words:
    """A name without the words that add nothing. A tail that the name needs is only made uniform.

    >>> core_of(words_of("contrastive learning methods")), core_of(words_of("first-order algorithms"))
    (('contrastive', 'learning'), ('first', 'order', 'method'))
    """
    if len(words) > 1 and words[0] in _EMPTY_OPENERS:
        words = words[1:]
    if len(words) < 2 or words[-1] not in TAILS:
        return words
    *_, last, tail = words
    if tail in _MODEL_TAILS:
        return words[:-1] if last in _MODEL_WORDS else words
    if last.endswith(_ACTIVITY_ENDINGS) or last in _ACTIVITY_WORDS:
        return words[:-1]
    if tail in _METHOD_TAILS:
        return (*words[:-1], "method")
    return (*words[:-1], "problem") if tail in _PROBLEM_TAILS else words


@lru_cache(maxsize=1 << 17)
def is_coded(name: str) -> bool:
    """Whether a name is one token with an inner capital or a number: an abbreviation or a coined name.

    >>> [is_coded(name) for name in ("LoRA", "Llama-2", "Self-Attention", "offline RL")]
    [True, True, False, False]
    """
    return " " not in name and _CODED.search(name) is not None


def is_wordlike(name: str) -> bool:
    """Whether a name is one that several authors could hit on: DINO or Lemur, unlike PatchTST or Hi4D."""
    return name.isalpha() and (name.isupper() or name.istitle())


def written_form(name: str) -> str:
    """A name with its case but without separators or a plural s: LoRA is not LORA, and Celeb-A is CelebA."""
    return _SEPARATORS.sub("", name)


def stems_of(words: Words) -> frozenset[str]:
    """Word beginnings, for telling whether two expansions of one abbreviation say the same."""
    return frozenset(word[:5] for word in words if word not in SMALL_WORDS and word not in TAILS)


def slug_of(text: str) -> str:
    """Lower-case words and hyphens, safe in an IRI.

    >>> slug_of("Schrödinger bridge"), slug_of("DeepLabv3+"), slug_of("GPT-3.5")
    ('schrodinger-bridge', 'deeplabv3-plus', 'gpt-3.5')
    """
    text = without_accents(text).lower().replace("+", " plus ").replace("*", " star ")
    return "-".join(_SLUG_WORD.findall(text)) or "entity"
