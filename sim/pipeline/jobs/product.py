"""Make the files of a recipe, by the `make` of its stage, and write their receipt."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from pathlib import Path

import polars as pl

from sim.config.models import Config
from sim.core.digests import file_digest
from sim.core.errors import UserError
from sim.core.keys import Values
from sim.games.scenario import Scenario
from sim.games.study import Study
from sim.pipeline.code import require_unchanged
from sim.pipeline.products import Product
from sim.pipeline.results import Results, config_of
from sim.store import files, layout, storage

Made = Iterator[tuple[str, bytes | pl.DataFrame]]  # each file's path, and its content or its table


@dataclass(frozen=True)
class Order:
    """What a `make` works from. The audit gives it the same, to derive the files again."""

    output: Path
    recipe: Values
    stored: list[str]  # the shards and pieces to read

    @cached_property
    def config(self) -> Config:
        return config_of(self.recipe, self.output)

    @cached_property
    def sources(self) -> Results:
        return Results(self.output, self.recipe["sources"])

    @property
    def scenario(self) -> Scenario:
        return self.config.scenarios[0]

    def study(self, scenario: Scenario) -> Study:
        return self.sources.study(scenario, self.config.other(scenario))


def run(product: Product, output: Path) -> None:
    order = Order(output, product.recipe, product.stored)
    require_unchanged(order.scenario.game, product.recipe["code"])
    made = import_module(f"{__package__}.{product.stage}").make(order)
    contents = {name: _encoded(name, content, order) for name, content in made}
    digests = {
        "files": {name: hashlib.sha256(contents[name]).hexdigest() for name in product.files},
        "stored": {name: file_digest(output / name) for name in product.stored},
    }
    # The receipt goes first, so that a killed run leaves no file that could be taken for a user's own.
    for name, content in (
        {product.receipt_path: files.json_bytes({"format": files.FORMAT} | digests)} | contents
    ).items():
        if not (output / product.recipe_path).exists():  # this job outlived its run
            raise UserError(f"a later run has replaced {output / product.recipe_path}")
        files.write(output / name, content)


def _encoded(name: str, content: bytes | pl.DataFrame, order: Order) -> bytes:
    if isinstance(content, bytes):
        return content
    if name.endswith(".csv"):
        return storage.csv_bytes(content)
    kinds = {layout.counts(order.scenario.name): "counts", layout.table(order.scenario.name): "table"}
    described = {"scenario": order.scenario.values(looks=False), "code": order.recipe["code"]}
    return storage.parquet_bytes(content, {"kind": kinds.get(name, Path(name).stem)} | described)
