"""Tables for people at a terminal."""

import math
import re
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import takewhile
from typing import Any

import click
import polars as pl

from sim.core.keys import Values
from sim.core.values import label
from sim.core.wording import counted, shortened, spans
from sim.games.scenario import Scenario

Row = Sequence[str]
NOISE = 1e-14  # what rounding leaves of a difference from 1
LOPSIDED = 0.6  # of an interval on one side of its estimate: past this, its ends are shown
ALSO_IN_PERCENT = ("ev", "win_rate", "risk_of_ruin")  # as players quote them
WIDEST_LABEL, WIDTH_IN_A_PIPE = 40, 130
_CARDS = re.compile(r"(?<![\w*])(?:[2-9TJQKA][shdc])+(?!\w)")
_SUITS = str.maketrans("shdc", "♠♥♦♣")


def width() -> int:
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else WIDTH_IN_A_PIPE


def wrapped(text: str) -> str:
    if not sys.stdout.isatty():
        return text
    return textwrap.fill(text, width(), break_long_words=False, break_on_hyphens=False)


def with_suits(text: str) -> str:
    """At a terminal, `AhKh` as `A♥K♥`. `AKs` stays as it is."""
    return _CARDS.sub(lambda cards: cards[0].translate(_SUITS), text) if sys.stdout.isatty() else text


def aligned(header: Row, rows: Iterable[Row], labels: int = 1) -> str:
    """Columns of which the first `labels` are words. Those that do not fit go into a further block."""
    columns = []
    for place, cells in enumerate(zip(header, *rows, strict=True)):
        widest = max(map(len, cells))
        columns.append([cell.ljust(widest) if place < labels else cell.rjust(widest) for cell in cells])
    blocks = [columns[: labels + 1]]
    for column in columns[labels + 1 :]:
        if sum(len(each[0]) + 2 for each in blocks[-1]) + len(column[0]) > width():
            blocks.append(columns[:labels])
        blocks[-1].append(column)
    return "\n\n".join(map(_block, blocks))


def _block(columns: list[list[str]]) -> str:
    header, *lines = ("  ".join(cells).rstrip() for cells in zip(*columns, strict=True))
    return "\n".join([click.style(header, bold=True), *lines])


def percent(share: float) -> str:
    """With three decimals, or as many as tell it from never and from always."""
    nearest = min(abs(share), 1 - share if 1 - share > NOISE else 1)
    decimals = max(3, -1 - math.floor(math.log10(nearest))) if nearest else 3
    return f"{100 * share + 0.0:.{decimals}f}%"


def exact_value(value: float, in_percent: bool) -> str:
    return percent(value) if in_percent else f"{round(value, 5) + 0.0:,.5f}"


def reach(row: Values) -> float:
    """How far the interval reaches, on its longer side; 0 if it lacks an end."""
    if row["low"] is None or row["high"] is None:
        return 0
    return max(row["high"] - row["estimate"], row["estimate"] - row["low"])


def estimated_value(row: Values, in_percent: bool, widest: float) -> str:
    """With the decimals that give the `widest` reach in its column two digits."""
    scale, unit = (100, "%") if in_percent else (1, "")
    decimals = max(1 - math.floor(math.log10(scale * widest)), 0) if widest else _without_a_reach(row)

    def shown(value: float | None) -> str:
        return "?" if value is None else f"{round(scale * value, decimals) + 0.0:,.{decimals}f}{unit}"

    estimate, low, high = row["estimate"], row["low"], row["high"]
    # A share's interval leans only near 0 and 1, where its longer side says enough.
    if low is None or high is None or (not in_percent and reach(row) > LOPSIDED * (high - low)):
        return f"{shown(estimate)} ({shown(low)} to {shown(high)})"
    step = 10**-decimals / scale
    return f"{shown(estimate)} ± {shown(math.ceil(reach(row) / step) * step)}"


def _without_a_reach(row: Values) -> int:
    """The decimals for a column in which no interval has two ends."""
    return 0 if abs(row["estimate"]) >= 1000 else 3


def is_in_percent(scenario: Scenario, measure: str) -> bool:
    measures = scenario.played.measures()
    is_share = measure not in measures.DERIVED and measures.MEANS.get(measure, (0, 1)) == (0, 1)
    return is_share or measure in ALSO_IN_PERCENT


def sample(scenario: Scenario) -> str:
    seeds = scenario.seeds
    origin = f"seed {seeds[0]}" if len(seeds) == 1 else f"seeds {shortened(spans(seeds), 60)}"
    return f"{counted(scenario.trials * len(seeds), 'trial')} from {origin}; ± spans a 95% interval"


def blocks(
    scenario: Scenario, table: pl.DataFrame, across: str = "measure", heading: Callable[[Any], str] = label
) -> Iterator[str]:
    """The estimates and then the exact values, where there are any, with a column for each of `across`."""
    estimates, solved = table.drop_nulls("estimate"), table.drop_nulls("exact")
    percents = {measure: is_in_percent(scenario, measure) for measure in table["measure"].unique()}
    if len(estimates):
        rows, widest = estimates.to_dicts(), dict.fromkeys(percents, 0.0)
        for row in rows:
            widest[row["measure"]] = max(widest[row["measure"]], reach(row))
        cells = [estimated_value(row, percents[row["measure"]], widest[row["measure"]]) for row in rows]
        yield f"{_pivoted(estimates, cells, across, heading)}\n{wrapped(f'Estimates: {sample(scenario)}.')}"
    if len(solved):
        cells = [
            exact_value(value, percents[measure]) for measure, value in solved["measure", "exact"].rows()
        ]
        yield f"{_pivoted(solved, cells, across, heading)}\nThese values are exact."


def _pivoted(table: pl.DataFrame, cells: list[str], across: str, heading: Callable[[Any], str]) -> str:
    keys = [name for name in table.columns[: table.columns.index("measure") + 1] if name != across]
    if "measure" in keys and table["measure"].n_unique() == 1 and len(keys) > 1:
        keys.remove("measure")
    lines: dict[tuple[Any, ...], dict[Any, str]] = {}
    for row, column, cell in zip(table[keys].rows(), table[across], cells, strict=True):
        lines.setdefault(row, {})[column] = cell
    columns = table[across].unique(maintain_order=True).to_list()
    rows = [
        [*map(_key, keys, row), *(line.get(column, "-") for column in columns)] for row, line in lines.items()
    ]
    return aligned([*map(spaced, keys), *map(heading, columns)], rows, len(keys))


def _key(name: str, value: Any) -> str:
    if value is None:
        return "-"
    if name == "chance":  # a number, though it stands among a breakdown's labels
        return percent(value).rjust(len("100.000%"))
    return shortened(label(value), WIDEST_LABEL)


def spaced(name: Any) -> str:
    return str(name).replace("_", " ")


def plain(table: pl.DataFrame) -> str:
    """Any other table, column for column."""

    def cell(value: Any) -> str:
        if isinstance(value, float):
            return f"{value:.6f}"
        return "-" if value is None or value == "" else label(value)

    numbers = [place for place, column in enumerate(table) if column.dtype.is_float()]
    labels = numbers[0] if numbers else len(list(takewhile(lambda column: column.dtype == pl.String, table)))
    return aligned(table.columns, [list(map(cell, row)) for row in table.rows()], labels)
