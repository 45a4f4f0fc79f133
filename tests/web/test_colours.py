"""The palette under colour blindness, simulated as in Machado, Oliveira and Fernandes (2009)."""

import re
from itertools import combinations

import numpy as np
import pytest

from kg.records import ENTITY_TYPES
from kg.web.bundle import WEB

VISION = {
    "typical": np.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])
#: In CIE76, where about 2 is just noticeable.
CLEARLY_APART = 12
LIGHT, DARK = (
    dict(re.findall(r"--([\w-]+): (#\w{6});", block))
    for block in (WEB / "styles" / "tokens.css").read_text(encoding="utf-8").split('[data-scheme="dark"]')
)
schemes = pytest.mark.parametrize("scheme", [LIGHT, DARK], ids=["light", "dark"])


def xyz(colour, vision="typical"):
    rgb = np.array(list(bytes.fromhex(colour[1:]))) / 255
    linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    return TO_XYZ @ np.clip(np.array(VISION[vision]) @ linear, 0, 1)


def lab(colour, vision):
    x, y, z = np.cbrt(xyz(colour, vision) / TO_XYZ.sum(axis=1))
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@schemes
@pytest.mark.parametrize("vision", VISION)
def test_themes_and_types_stay_apart(scheme, vision):
    themes = [name for name in scheme if name.startswith("theme-")]
    pairs = [*combinations(themes, 2), *combinations(ENTITY_TYPES, 2)]
    distances = {(a, b): np.linalg.norm(lab(scheme[a], vision) - lab(scheme[b], vision)) for a, b in pairs}
    assert {pair: distance for pair, distance in distances.items() if distance < CLEARLY_APART} == {}


@schemes
def test_text_has_the_contrast_that_wcag_aa_asks_for(scheme):
    for ink in ("ink", "ink-soft", "ink-faint", "accent", "warning"):
        for ground in ("surface", "ground", "raised"):
            darker, lighter = sorted(xyz(scheme[name])[1] + 0.05 for name in (ink, ground))
            assert lighter / darker >= 4.5, (ink, ground)
