"""Write checks.csv."""

import polars as pl

from sim import layout, storage
from sim.checks import check
from sim.config.models import Config
from sim.games.base import Values
from sim.jobs.product import Made


def make(config: Config, recipe: Values, stored: list[str]) -> Made:
    rows = [
        {"scenario": each.name} | check(each.game, storage.read(config.output / layout.table(each.name)))
        for each in config.simulated
    ]
    schema = {"scenario": pl.String, "checked": pl.Int64, "worst_z": pl.Float64, "verdict": pl.String}
    yield layout.CHECKS, pl.DataFrame(rows, schema).write_csv(float_precision=3).encode()
