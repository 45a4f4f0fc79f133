"""The word lists of `data/words.toml`, by name."""

import tomllib
from importlib.resources import files

_LISTS = tomllib.loads((files("kg.link") / "data" / "words.toml").read_text("utf-8"))


def word_set(name: str) -> frozenset[str]:
    """The words of one list."""
    return frozenset(_LISTS[name].split())


def word_table(name: str) -> dict[str, str]:
    """One table of the file."""
    return dict(_LISTS[name])
