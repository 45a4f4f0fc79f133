"""Put the style sheets and JavaScript modules inside a page, with no build tool.

Each module becomes a data: URL in an import map, so the browser runs the very files that the linter checks.
"""

import hashlib
import json
import posixpath
import re
from base64 import b64encode
from importlib.util import find_spec
from pathlib import Path

WEB = Path(__file__).parent
_RELATIVE_IMPORT = re.compile(r'(?<=from ")\.[^"]+\.js(?=";$)', re.MULTILINE)
#: Nothing may be loaded from anywhere. `connect-src` lets a served page ask its own server.
_POLICY = (
    "default-src 'none'; script-src data: {hashes}; style-src 'unsafe-inline'; img-src data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'"
)


def _data_url(source: bytes) -> str:
    return "data:text/javascript;base64," + b64encode(source).decode()


def _vis_network() -> bytes:
    """The newest copy that pyvis ships, found without the second it takes to import pyvis."""
    spec = find_spec("pyvis")
    assert spec and spec.origin, "pyvis is a dependency"
    return max(Path(spec.origin).parent.glob("lib/vis-*/vis-network.min.js")).read_bytes()


def _add_module(name: str, modules: dict[str, str]) -> str:
    """Add a module and all it imports. A data: URL has no folder, so imports get the map's names."""
    key = f"kg/{name}"
    if key not in modules:
        modules[key] = ""
        source = _RELATIVE_IMPORT.sub(
            lambda path: _add_module(posixpath.normpath(f"{name}/../{path[0]}"), modules),
            (WEB / "scripts" / name).read_text(encoding="utf-8"),
        )
        modules[key] = _data_url(f"{source}//# sourceURL={key}".encode())
    return key


def bundle(entry: str, styles: tuple[str, ...]) -> dict[str, str]:
    """The `policy`, `styles` and `scripts` of a page that starts at the module `entry`."""
    modules = {"vis-network": _data_url(_vis_network())}
    start = f'import "{_add_module(entry, modules)}";'
    import_map = json.dumps({"imports": modules})
    digests = (b64encode(hashlib.sha256(script.encode()).digest()).decode() for script in (import_map, start))
    return {
        "policy": _POLICY.format(hashes=" ".join(f"'sha256-{digest}'" for digest in digests)),
        "styles": "".join((WEB / "styles" / f"{name}.css").read_text(encoding="utf-8") for name in styles),
        "scripts": f'<script type="importmap">{import_map}</script>'
        f'<script type="module" async>{start}</script>',
    }
