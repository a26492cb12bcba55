"""One figure for all the members of a sweep, from the `headline` rows that their game picks."""

from itertools import product
from math import prod

import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from sim.config.sweeps import label
from sim.figures import charts
from sim.figures.sheet import sheet
from sim.games import module
from sim.stats import difference
from sim.study import Study
from sim.wording import listing, shortened

MOST_PANELS = 6


def sweep(study: Study) -> Figure:
    return _draw(study, compared=False)


def sweep_difference(study: Study) -> Figure:
    return _draw(study, compared=True)


def headlines(study: Study, compared: bool = False) -> pl.DataFrame:
    """A few headline rows of each member, with its place as `member`. Each `measure` is a panel."""
    headline = module(study.scenario.game, "figures").headline
    tables = [headline(member) for member in study.members]
    if compared:
        tables = [difference(table, headline(study.that)) for table in tables]
    rows = pl.concat(table.with_columns(member=pl.lit(place)) for place, table in enumerate(tables))
    panels = rows["measure"].unique(maintain_order=True)
    shown = panels.gather(np.unique(np.linspace(0, len(panels) - 1, MOST_PANELS).round().astype(int)))
    return rows.filter(pl.col("measure").is_in(shown.to_list()))


def settings(study: Study, without: str = "") -> list[str]:
    """For each member, its swept keys and their values."""
    swept = study.scenario.sweep
    return [
        ", ".join(f"{key} {label(value)}" for key, value in zip(swept, values, strict=True) if key != without)
        for values in product(*swept.values())
    ]


def _draw(study: Study, compared: bool) -> Figure:
    rows, swept = headlines(study, compared), study.scenario.sweep
    panels = rows.partition_by("measure")
    along = max(swept, key=lambda key: len(swept[key]))
    as_lines = prod(map(len, swept.values())) <= len(charts.COLOURS) * len(swept[along])
    measure = module(study.scenario.game, "figures").HEADLINE
    axis = f"{measure}, {'difference in points' if compared else '%'}"
    columns = min(len(panels), 2) if as_lines else 1
    panels = panels if as_lines else panels[:1]
    down = -(-len(panels) // columns)
    size = (10.0, 2.6 + 3.2 * down if as_lines else charts.bar_height(len(study.members)))
    sample = f"{study.trials:,} trials for each rule set" + (f"; {charts.key(rows)}" if as_lines else "")
    figure = sheet(study, f"{measure} by {listing(swept)}", sample, size, compared)
    for place, panel in enumerate(panels, 1):
        axes = figure.add_subplot(down, columns, place)
        axes.set_title(shortened(panel["measure"][0], 50), loc="right", size="medium", weight="bold")
        if as_lines:
            _lines(axes, study, along, panel, axis)
        else:
            charts.bars(
                axes, pl.Series(settings(study)).gather(panel["member"]).to_list(), panel, axis, compared
            )
            charts.legend_above(axes)
    if as_lines and len(swept) > 1:
        figure.axes[columns - 1].legend(*figure.axes[0].get_legend_handles_labels(), loc=(1.02, 0.4))
    return figure


def _lines(axes: Axes, study: Study, along: str, panel: pl.DataFrame, axis: str) -> None:
    swept = study.scenario.sweep
    places = [each[list(swept).index(along)] for each in product(*(range(len(v)) for v in swept.values()))]
    lines = pl.DataFrame({"line": settings(study, without=along), "x": places})
    for style, line in enumerate(panel.hstack(lines[panel["member"]]).partition_by("line")):
        charts.series(axes, line["x"].to_numpy(), line, shortened(line["line"][0], 44), style)
    ticks = [shortened(label(value), 22) for value in swept[along]]
    every = -(-len(ticks) // 16)
    tilt = 25 if sum(map(len, ticks[::every])) > 40 else 0
    axes.set_xticks(
        range(0, len(ticks), every), ticks[::every], rotation=tilt, ha="right" if tilt else "center"
    )
    axes.set(xlabel=along, ylabel=axis)
