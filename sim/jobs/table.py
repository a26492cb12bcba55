"""From a scenario's shards and exact values to its counts, table and grids; or join a sweep's tables."""

import textwrap
from collections.abc import Sequence
from itertools import product
from typing import Any

import polars as pl

from sim import layout, storage
from sim.config.models import Config, Scenario
from sim.config.sweeps import label
from sim.games import module
from sim.games.base import Values
from sim.jobs.product import Made
from sim.jobs.task import stacked
from sim.merging import merge
from sim.planning.shards import parts_of
from sim.planning.tasks import details_of, solution_of
from sim.schemas import validate_table
from sim.stats import with_exact


def make(config: Config, recipe: Values, stored: list[str]) -> Made:
    (scenario,) = config.scenarios
    name, output = scenario.name, config.output
    header = {"scenario": scenario.values(looks=False), "code": recipe["code"]}
    if scenario.members:
        table = join(scenario, [storage.read(output / layout.table(each.name)) for each in scenario.members])
    else:
        counts = merge(
            scenario, parts_of(scenario), [path for path in stored if path.startswith("shards/")], output
        )
        solution = solution_of(scenario)
        table = tabulate(scenario, counts, stacked(solution, output) if solution else None)
        yield layout.counts(name), storage.parquet_bytes(counts, {"kind": "counts"} | header)
        yield layout.grid(name), grids(scenario, table).encode()
    yield layout.table(name, "csv"), storage.csv_bytes(table)
    yield layout.table(name), storage.parquet_bytes(table, {"kind": "table"} | header)
    for function, pieces in details_of(scenario).items():
        detail = stacked(pieces, output)
        yield layout.detail(name, function, "csv"), storage.csv_bytes(detail)
        yield layout.detail(name, function), storage.parquet_bytes(detail, {"kind": function} | header)


def tabulate(scenario: Scenario, counts: pl.DataFrame, exact: pl.DataFrame | None) -> pl.DataFrame:
    pooled = counts.drop("seed").group_by(list(scenario.rules.rows()), maintain_order=True).sum()
    table = with_exact(module(scenario.game, "measures").estimates(scenario.rules, pooled), exact)
    validate_table(scenario, table)
    return table


def grids(scenario: Scenario, table: pl.DataFrame) -> str:
    lines = (scenario.name, scenario.rules.describe(), f"Seeds: {', '.join(map(str, scenario.seeds))}")
    heading = "".join(
        f"{textwrap.fill(line, 80, break_on_hyphens=False, break_long_words=False)}\n" for line in lines
    )
    return "\n".join([heading, *module(scenario.game, "measures").grids(scenario.rules, table)])


def join(sweep: Scenario, tables: list[pl.DataFrame]) -> pl.DataFrame:
    """The members' tables, one under another, after a column for each swept key."""
    members = pl.DataFrame(
        list(product(*map(_one_type, sweep.sweep.values()))), list(sweep.sweep), orient="row"
    )
    return pl.concat(
        members[place].join(table, how="cross", maintain_order="right") for place, table in enumerate(tables)
    )


def _one_type(values: list[Any]) -> Sequence[Any]:
    return values if all(isinstance(value, int | float) for value in values) else list(map(label, values))
