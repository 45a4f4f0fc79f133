"""Reading the user's corrections file."""

from pathlib import Path

from msgspec import Struct

from kg.errors import CorrectionsError
from kg.names import name_key

CORRECTIONS_FILE = "corrections.txt"


class Corrections(Struct, frozen=True):
    """The user's rules."""

    banned: frozenset[str] = frozenset()


def corrections_template() -> str:
    """The commented file that a new graph starts with."""
    return "# One rule a line, such as:\n# ban: downstream tasks\n"


def read_corrections(path: Path) -> Corrections:
    """The rules in a file; none if there is no such file."""
    banned = set()
    for number, line in enumerate(path.read_text("utf-8-sig").splitlines() if path.exists() else (), 1):
        if line.startswith("ban:"):
            banned.add(name_key(line[4:]))
        elif line.strip() and not line.startswith("#"):
            raise CorrectionsError(f"{path}, line {number}: not a rule.")
    return Corrections(frozenset(banned))
