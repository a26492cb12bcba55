"""Write checks.csv."""

import polars as pl

from sim.games.checks import check_study
from sim.pipeline.jobs.product import Made, Order
from sim.store import layout


def make(order: Order) -> Made:
    rows = [{"scenario": each.name} | check_study(order.study(each)) for each in order.config.simulated]
    schema = {"scenario": pl.String, "checked": pl.Int64, "worst_z": pl.Float64, "verdict": pl.String}
    yield layout.CHECKS, pl.DataFrame(rows, schema).write_csv(float_precision=3).encode()
