"""Plain-text grids, for a terminal or a mail."""

from collections.abc import Mapping, Sequence

import polars as pl


def grid(heading: str, header: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    """A heading over right-aligned columns. Fractions get six decimals, and a missing value a dash."""

    def cell(value: object) -> str:
        return "-" if value is None else f"{value:.6f}" if isinstance(value, float) else str(value)

    lines = [list(header), *([cell(value) for value in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join([heading, *("  ".join(map(str.rjust, line, widths)) for line in lines), ""])


def measure_grid(
    heading: str,
    table: pl.DataFrame,
    key: str,
    label: str,
    measures: Mapping[str, str],
    column: str = "estimate",
) -> str:
    """A grid of one column, with a row for each `key` and a column for each measure, under its label."""
    wide = table.pivot("measure", index=key, values=column).select(key, *measures)
    return grid(heading, [label, *measures.values()], wide.rows())
