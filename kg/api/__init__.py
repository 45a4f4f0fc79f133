"""The Python API, which the command line and the server use too."""

from typing import TYPE_CHECKING, Any

from kg.api.graph import Graph

if TYPE_CHECKING:
    from kg.api.building import build

__all__ = ["Graph", "build"]


def __getattr__(name: str) -> Any:
    """A query must not pay for importing what a build needs."""
    if name != "build":
        raise AttributeError(f"module 'kg.api' has no attribute {name!r}")
    from kg.api.building import build

    return build
