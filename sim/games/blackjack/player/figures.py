"""The player's figures."""

from collections.abc import Iterable

import numpy as np
import polars as pl
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from sim.core.wording import counted
from sim.drawing import charts
from sim.drawing.heatmap import MISSING, cells
from sim.games.blackjack.player.chart import MORE_CARDS_DIFFER, ROWS, TWO_CARDS_DIFFER, WORDS, changes, chart
from sim.games.blackjack.shoe import UPCARDS
from sim.games.sheet import sheet
from sim.games.study import Study

COLUMNS = (*UPCARDS[1:], UPCARDS[0])  # charts put the ace last
COLOURS = {"H": "#f7f0d5", "S": "#e69f00", "D": "#56b4e9", "P": "#00694c", "R": "#4d2a5e"}
SIZE = (11, 8.5)
SOLVED = "Solved exactly, from no sample"


def strategy(study: Study) -> Figure:
    figure = sheet(study, "The best play for each starting hand", SOLVED, SIZE, seeds=0)
    found = chart(study.details["actions"])
    marks = [
        f"{TWO_CARDS_DIFFER}  some two-card hand\nplays otherwise",
        f"{MORE_CARDS_DIFFER}  some hand of three or\nmore plays otherwise",
    ]
    _chart(figure, {key: (COLOURS[cell.play[0]], cell.play + cell.marks) for key, cell in found.items()})
    _key(figure, (cell.play for cell in found.values()), marks)
    return figure


def strategy_changes(study: Study) -> Figure:
    changed = changes(study.details["actions"], study.that.details["actions"])
    title = f"Where the best play changes: {counted(len(changed), 'cell')}"
    note = f"Arrows lead from {study.that.name}: {study.that.rules.describe()}. {SOLVED}"
    figure = sheet(study, title, note, SIZE, seeds=0)
    shown = {key: (MISSING, cell.play) for key, cell in chart(study.details["actions"]).items()}
    _chart(figure, shown | {key: (COLOURS[new[0]], f"{old}\n→{new}") for key, (old, new) in changed.items()})
    _key(figure, (play for plays in changed.values() for play in plays), [])
    return figure


def _chart(figure: Figure, shown: dict[tuple[str, str], tuple[str, str]]) -> None:
    """`shown` has a colour and a text for each row and upcard."""
    hard, soft, pairs = ROWS
    panels = figure.subplot_mosaic(
        [[hard, soft], [hard, pairs]], height_ratios=[len(ROWS[soft]), len(ROWS[pairs])]
    )
    for name, rows in ROWS.items():
        grid = [[shown.get((row, upcard), (MISSING, "–")) for upcard in COLUMNS] for row in rows]
        colours = np.array([[to_rgba(colour) for colour, _ in row] for row in grid])
        cells(panels[name], colours, [[text for _, text in row] for row in grid], rows, COLUMNS)
        panels[name].set(ylabel=name, xlabel="Dealer's upcard")


def _key(figure: Figure, plays: Iterable[str], notes: list[str]) -> None:
    used = set(plays)
    entries = [
        Patch(color=COLOURS[play[0]], label=f"{play}  {WORDS[play]}") for play in WORDS if play in used
    ]
    if entries := entries + [Patch(color="none", label=note) for note in notes]:
        figure.axes[1].legend(handles=entries, loc="upper left", bbox_to_anchor=(1.01, 1))


def ev(study: Study) -> Figure:
    return _by_upcard(study, "What a round is worth to the player", study.table, compared=False)


def difference(study: Study) -> Figure:
    return _by_upcard(study, "Difference in what a round is worth", study.difference, compared=True)


def _by_upcard(study: Study, title: str, table: pl.DataFrame, compared: bool) -> Figure:
    rows = table.filter(measure="ev")
    sample = study.sample("round", compared=compared)
    figure = sheet(study, title, sample, (8.5, charts.bar_height(len(rows))), compared)
    axes = figure.add_subplot(ylabel="Dealer's upcard")
    charts.bars(axes, rows["upcard"].to_list(), rows, "Expected gain, % of the initial bet", signed=True)
    charts.legend_above(axes)
    return figure
