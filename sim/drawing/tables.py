"""The report's tables, from rows of estimates."""

from collections.abc import Callable
from typing import Any

import polars as pl

from sim.core.estimate import Estimate
from sim.drawing.blocks import Source, Table
from sim.drawing.prose import Unit


def crosstab(
    caption: str,
    rows: pl.DataFrame,
    down: str,
    across: str,
    unit: Unit,
    *,
    corner: str = "",
    row_words: Callable[[Any], str] = str,
    column_words: Callable[[Any], str] = str,
    note: str = "",
    source: Source | None = None,
) -> Table:
    """A row for each value of the key `down`, and a column for each of `across`."""
    values = {(row[down], row[across]): Estimate.of(row) for row in rows.to_dicts()}
    lines, columns = (rows[key].unique(maintain_order=True).to_list() for key in (down, across))
    header = [corner or down.replace("_", " ").capitalize(), *map(column_words, columns)]
    body = [[row_words(line), *(unit.cell(values.get((line, each))) for each in columns)] for line in lines]
    return Table(caption, header, body, note, source)
