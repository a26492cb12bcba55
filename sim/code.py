"""Which code each stage runs, so that an edit redoes just the stages that it can change.

The lists are fixed; a test holds them against the real imports.
"""

import sys
from functools import cache
from importlib.metadata import version
from pathlib import Path

from sim import __version__
from sim.digests import PACKAGE, source_digest
from sim.errors import UserError
from sim.games import module

_COMPILED = ("cards.py", "compiled.py", "streams.py")
_TABLES = ("cards.py", "stats.py", "grids.py", "storage.py")
# A stage bears the name of the game's module that it calls. These are the shared files that it adds.
SHARED = {
    "kernel": (*_COMPILED, "jobs/shard.py"),
    "exact": (*_COMPILED, "stats.py", "grids.py"),
    "questions": (*_COMPILED, "stats.py", "grids.py"),
    "measures": (*_TABLES, "merging.py", "schemas.py", "jobs/table.py", "config/sweeps.py"),
    "figures": (*_TABLES, "study.py", "wording.py", "figures/*.py", "jobs/figures.py", "config/sweeps.py"),
}
WHOLE = {
    "checks": ("checks.py", "jobs/checks.py", "stats.py", "storage.py"),
    "report": ("report/*.*", "jobs/report.py", "games/**/chapter/*.*"),
}
LIBRARIES = ("numpy", "numba", "polars", "scipy", "matplotlib")


def sources(game: str, stage: str) -> set[Path]:
    files = {file for pattern in (SHARED | WHOLE)[stage] for file in PACKAGE.glob(pattern)}
    if stage in WHOLE:
        return files
    rules = module(game, "rules")
    names = ("rules.py", f"{stage}.py", *rules.Rules.SOURCES.get(stage, ()))
    return files | {Path(rules.__file__).parent.joinpath(name).resolve() for name in names}


@cache
def code_digest(game: str, stage: str) -> str:
    return source_digest(sources(game, stage))


def changed_stages(game: str, recorded: dict[str, str]) -> list[str]:
    return [stage for stage, digest in recorded.items() if code_digest(game, stage) != digest]


def require_unchanged(game: str, planned: dict[str, str]) -> None:
    """Stop a job from filing the work of edited code under the old code's digest."""
    if stages := changed_stages(game, planned):
        raise UserError(f"the {' and '.join(stages)} code was edited after this run began; run again")


@cache
def versions() -> dict[str, str]:
    python = ".".join(map(str, sys.version_info[:2]))
    return {"cardodds": __version__, "python": python} | {name: version(name) for name in LIBRARIES}
