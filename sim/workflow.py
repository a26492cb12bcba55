"""What the Snakefile calls, so that its rules stay declarative. Nothing here imports Snakemake."""

import os
import shlex
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from math import ceil
from pathlib import Path
from typing import Any

from sim.config.loading import load
from sim.digests import PACKAGE
from sim.errors import UserError
from sim.planning.plan import Plan
from sim.planning.shards import Shard
from sim.planning.tasks import Piece
from sim.runs import Run, closing_words

COMPILING_SECONDS = 60  # any job may have to compile its kernel, or wait for another that does
SNAKEMAKE_MEGABYTES = 400  # on a node, Snakemake itself runs beside the job
SLOWER = 4  # how much slower a node may be than the machine that the estimates come from


@contextmanager
def plainly() -> Iterator[None]:
    """End with the message alone, where Snakemake would wrap it in a traceback."""
    try:
        yield
    except UserError as error:
        sys.exit(f"cardodds: {error}")


class Workflow:
    def __init__(self, config_files: list[Path], overrides: dict[str, Any], typed: list[str]) -> None:
        if not isinstance(overrides.get("output", ""), str):  # Snakemake reads 2026_12_25 as a number
            overrides = overrides | {"output": dict(word.split("=", 1) for word in typed)["output"]}
        with plainly():
            if len(config_files) > 1:
                raise UserError("give one --configfile: configs are never merged")
            self.plan = Plan(load(Path(config_files[0]) if config_files else None, dict(overrides)))
        self.output = self.plan.config.output
        drawings = sorted((p for p in self.plan.products if p.stage == "figures"), key=lambda p: p.seconds)
        self._drawing = {product.recipe["scenarios"][0]["game"]: product.seconds for product in drawings}
        # Jobs must import the very code that was planned with, and keep to the one core that they are given.
        if PACKAGE.with_name("Snakefile").exists():
            paths = [str(PACKAGE.parent), *os.environ.get("PYTHONPATH", "").split(os.pathsep)]
            os.environ["PYTHONPATH"] = os.pathsep.join(dict.fromkeys(filter(None, paths)))
        os.environ["POLARS_MAX_THREADS"] = "1"
        # Snakemake puts this path into shell commands unquoted, where a space would fail every job.
        sys.executable = shlex.quote(sys.executable)

    def path(self, relative: str) -> str:
        return str(self.output / relative)

    def paths(self, relative: Iterable[str]) -> list[str]:
        return list(map(self.path, relative))

    def shard(self, wildcards: Any) -> Shard:
        return self.plan.shard(f"shards/{wildcards.game}/{wildcards.part}/{wildcards.span}.parquet")

    def piece(self, wildcards: Any) -> Piece:
        return self.plan.pieces[f"{wildcards.store}/{wildcards.game}/{wildcards.piece}.parquet"]

    def needs(self, wildcards: Any) -> list[str]:
        return self.paths(need.path for need in self.piece(wildcards).needs)

    def urgency(self, wildcards: Any) -> float:
        """A game whose figures take long goes first, so that other work fills the cores meanwhile."""
        return self._drawing[wildcards.game]

    def recipe(self, wildcards: Any) -> tuple[dict[str, Any], str]:
        path = f"recipes/{wildcards.scenario}/{wildcards.recipe}.json"
        return self.plan.recipes[path], path

    def start(self) -> None:
        with plainly():
            self._run = Run(self.plan)

    def finish(self, outcome: str, logs: list[str]) -> None:
        with plainly():
            self._run.finish(outcome, logs)
        if outcome == "finished":
            print(closing_words(self.output), file=sys.stderr)


def megabytes(job: Any) -> Callable[[Any, int], int]:
    """A resource for a job, or for the one that a function finds by its wildcards. A retry gets more."""
    return lambda wildcards, attempt: (_found(job, wildcards).megabytes + SNAKEMAKE_MEGABYTES) * attempt


def minutes(job: Any) -> Callable[[Any, int], int]:
    def needed(wildcards: Any, attempt: int) -> int:
        return ceil((_found(job, wildcards).seconds * SLOWER + COMPILING_SECONDS) / 60) * attempt

    return needed


def _found(job: Any, wildcards: Any) -> Any:
    return job(wildcards) if callable(job) else job
