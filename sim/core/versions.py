"""The versions of all that can move a number or a pixel."""

import sys
from functools import cache
from importlib.metadata import version

from sim import __version__

LIBRARIES = ("numpy", "numba", "polars", "scipy", "matplotlib")


@cache
def versions() -> dict[str, str]:
    python = ".".join(map(str, sys.version_info[:2]))
    return {"cardodds": __version__, "python": python} | {name: version(name) for name in LIBRARIES}
