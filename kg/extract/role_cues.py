"""Words that show a role. They only choose an edge's sentence; the model decides the role."""

import re
import tomllib
from pathlib import Path

from kg.records import Role

_CUES = {
    role: re.compile(rf"\b(?:{'|'.join(stems)})", re.IGNORECASE)
    for role, stems in tomllib.loads((Path(__file__).parent / "role_cues.toml").read_text("utf-8")).items()
}


def shows_role(sentence: str, role: Role) -> bool:
    return role in _CUES and _CUES[role].search(sentence) is not None
