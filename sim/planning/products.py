"""Products: the files that bear a scenario's name, the checks and the report.

Their names say nothing of how they were made, so each hangs on a recipe whose own name does.
A change anywhere upstream gives a new recipe, and writing that deletes what the old one made.
"""

import re
from dataclasses import dataclass
from functools import cached_property

from sim import layout
from sim.code import code_digest, versions
from sim.config.models import Config, Scenario
from sim.digests import digest
from sim.files import FORMAT
from sim.games.base import Values
from sim.planning.shards import Shard
from sim.planning.tasks import Piece, details_of

RECEIPT = ".receipt.json"


@dataclass(frozen=True)
class Product:
    name: str
    stage: str  # the module of sim.jobs that makes it
    contents: Values
    files: list[str]
    sources: list["Product"]
    stored: list[str]  # the shards and pieces that it reads
    seconds: float
    megabytes: int = 600

    @cached_property
    def recipe(self) -> Values:
        made = {"format": FORMAT, "name": self.name, "stage": self.stage} | self.contents
        sources = [source.recipe_path for source in self.sources]
        return made | {"versions": versions(), "sources": sources, "files": self.files}

    @cached_property
    def recipe_path(self) -> str:
        return f"recipes/{self.name}/{self.stage}.{digest(self.recipe)}.json"

    @property
    def title(self) -> str:
        """A name for its rule: readable, and unique though the scenario's name loses its dots and dashes."""
        return f"{self.stage}_{re.sub('[^A-Za-z0-9]+', '_', self.name).strip('_')}_{digest(self.name)[:6]}"

    @property
    def group(self) -> str | None:
        """What it may share a cluster job with. Groups must not depend on one another in a circle."""
        if self.stage == "figures":
            return "figures"
        # Snakemake counts a grouped job's inputs anew as each one is made, which is slow for thousands.
        return "tables" if not self.sources and len(self.stored) <= 200 else None

    @property
    def receipt_path(self) -> str:
        return receipt_of(self.recipe_path)

    @property
    def inputs(self) -> list[str]:
        return [*(source.receipt_path for source in self.sources), *self.stored]

    @property
    def outputs(self) -> list[str]:
        return [*self.files, self.receipt_path]


def receipt_of(recipe_path: str) -> str:
    """Where the digests of the files made by a recipe are noted."""
    return recipe_path.removesuffix(".json") + RECEIPT


def table(scenario: Scenario, shards: list[Shard], pieces: list[Piece]) -> Product:
    name, stages = scenario.name, ["kernel", *sorted({piece.task.module for piece in pieces}), "measures"]
    contents = {
        "scenarios": [scenario.values(looks=False)],
        "code": {stage: code_digest(scenario.game, stage) for stage in stages},
    }
    files = [layout.counts(name), *_both_kinds(name), layout.grid(name)]
    files += [layout.detail(name, each, kind) for each in details_of(scenario) for kind in ("csv", "parquet")]
    stored = list(dict.fromkeys(job.path for jobs in (shards, pieces) for job in jobs))
    return Product(name, "table", contents, files, [], stored, 2.5 + len(shards) * 0.005)


def sweep_table(sweep: Scenario, members: list[Product]) -> Product:
    contents = {"scenarios": [sweep.values(looks=False)], "code": _code(members)}
    files, megabytes = _both_kinds(sweep.name), 600 + 10 * len(members)
    return Product(sweep.name, "table", contents, files, members, [], 2.5 + len(members) * 0.02, megabytes)


def figure_names(scenario: Scenario, other: Scenario | None) -> list[str]:
    if scenario.members:
        return ["sweep", "sweep_difference"] if other else ["sweep"]
    return scenario.rules.figures(other.rules if other else None)


def figures(config: Config, scenario: Scenario, tables: dict[str, Product]) -> Product:
    name, other = scenario.name, config.other(scenario)
    sources = [tables[each.name] for each in (scenario, other) if each]
    apart = [other] if other and other not in scenario.members else []  # a sweep brings its members along
    contents = {
        "scenarios": [scenario.values(), *(each.values(looks=False) for each in apart)],
        "formats": list(config.formats),
        "code": _code(sources) | {"figures": code_digest(scenario.game, "figures")},
    }
    files = [
        layout.figure(name, each, kind) for each in figure_names(scenario, other) for kind in config.formats
    ]
    files += [layout.comparison(name)] if other else []
    width, height = scenario.figure.size or (12, 12)
    megabytes = 600 + round(width * height * scenario.figure.dpi**2 * 16e-6) + 10 * len(scenario.members)
    return Product(name, "figures", contents, files, sources, [], 1.5 + 0.5 * len(files), megabytes)


def checks(config: Config, tables: dict[str, Product]) -> Product:
    contents = {
        "scenarios": [scenario.values(looks=False) for scenario in config.simulated],
        "code": {"checks": code_digest("", "checks")},
    }
    sources = [tables[scenario.name] for scenario in config.simulated]
    return Product("_all", "checks", contents, [layout.CHECKS], sources, [], 1 + 0.02 * len(sources))


def report(config: Config, sources: list[Product]) -> Product:
    contents = {
        "scenarios": [scenario.values() for scenario in config.scenarios],
        "formats": list(config.formats),
        "code": {"report": code_digest("", "report")},
    }
    seconds, megabytes = 2 + 0.5 * len(sources), 600 + 30 * len(sources)
    return Product("_all", "report", contents, [layout.REPORT], sources, [], seconds, megabytes)


def _both_kinds(name: str) -> list[str]:
    return [layout.table(name, kind) for kind in ("csv", "parquet")]


def _code(products: list[Product]) -> dict[str, str]:
    return {stage: code for product in products for stage, code in product.contents["code"].items()}
