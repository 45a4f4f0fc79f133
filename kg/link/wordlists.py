"""The word lists of `data/words.toml` and the patterns of `data/cues.toml`, by name."""

import re
import tomllib
from importlib.resources import files

_LISTS, _CUES = (
    tomllib.loads((files("kg.link") / "data" / name).read_text("utf-8"))
    for name in ("words.toml", "cues.toml")
)


def word_set(name: str) -> frozenset[str]:
    """The words of one list."""
    return frozenset(_LISTS[name].split())


def word_table(name: str) -> dict[str, str]:
    """One table of words."""
    return dict(_LISTS[name])


def cue(name: str) -> re.Pattern[str]:
    """One pattern, with the patterns that it refers to as `{name}` filled in."""
    return re.compile(re.sub(r"\{([a-z_]+)\}", lambda match: _CUES[match[1]], _CUES[name]), re.VERBOSE)
