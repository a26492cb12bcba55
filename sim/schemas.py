"""What shards, counts and tables must look like, as pandera schemas."""

import pandera.polars as pa
import polars as pl
from pandera.errors import SchemaError, SchemaErrors

from sim.config.models import Scenario
from sim.errors import UserError
from sim.games import module


def validate_counts(scenario: Scenario, counts: pl.DataFrame, name: str) -> None:
    """Counts from one `source` or more (shards, or seeds), each of which was `asked` for so many trials."""
    rules = scenario.rules
    keys = {
        key: pa.Column(type(rows[0]), pa.Check.isin(list(set(rows)))) for key, rows in rules.rows().items()
    }
    numbers = ("trials", *rules.COUNTED, "seed", "source", "asked")
    schema = pa.DataFrameSchema(
        keys | {column: pa.Column(pl.Int64, pa.Check.ge(0)) for column in numbers},
        unique=["source", *keys],
        strict=True,
    )
    _validate(schema, counts, name)
    adds_up = module(scenario.game, "measures").adds_up(rules, counts)
    _validate(
        pa.DataFrameSchema(checks=_check(adds_up, "counts add up to the trials asked for")), counts, name
    )


def validate_table(scenario: Scenario, table: pl.DataFrame) -> None:
    measures = module(scenario.game, "measures")
    keys = {key: pa.Column(type(rows[0])) for key, rows in scenario.rules.rows().items()}
    keys["measure"] = pa.Column(pl.String)
    numbers = {
        name: pa.Column(pl.Float64, nullable=True) for name in ("estimate", "se", "low", "high", "exact")
    }
    measure, estimate, derived = (
        pl.col("measure"),
        pl.col("estimate"),
        pl.col("measure").is_in(measures.DERIVED),
    )
    least, most = (
        measure.replace_strict({name: ends[side] for name, ends in measures.MEANS.items()}, default=side)
        for side in (0, 1)
    )
    in_range = pl.all_horizontal(pl.col("low", "high", "exact").is_between(least, most).fill_null(True))
    checks = {
        "numbers are finite": pl.all_horizontal(pl.col(numbers).is_finite().fill_null(True)),
        "rows with trials have estimates": derived | (estimate.is_null() == (pl.col("trials") == 0)),
        "intervals hold their estimates": estimate.is_between("low", "high") & (pl.col("se") >= 0),
        "values lie within their measure's range": derived | in_range,
    }
    schema = pa.DataFrameSchema(
        keys | {"trials": pa.Column(pl.Int64, pa.Check.ge(0))} | numbers,
        checks=[_check(holds, claim) for claim, holds in checks.items()],
        unique=list(keys),
        strict=True,
        ordered=True,
    )
    _validate(schema, table, f"the table of {scenario.name}")


def _check(holds: pl.Expr, claim: str) -> pa.Check:
    return pa.Check(lambda data: data.lazyframe.select(holds.fill_null(True).all()), error=claim)


def _validate(schema: pa.DataFrameSchema, frame: pl.DataFrame, name: str) -> None:
    try:
        schema.validate(frame)
    except (SchemaError, SchemaErrors) as error:
        raise UserError(f"{name} is not valid: {str(error).splitlines()[0]}") from None
