"""The heatmap of every class against every class."""

import matplotlib as mpl
import numpy as np
import polars as pl
from matplotlib.figure import Figure

from sim.drawing.colours import MISSING
from sim.games.holdem.order import ORDERS
from sim.games.sheet import sheet
from sim.games.study import Study


def matrix(study: Study) -> Figure:
    table = study.details["matrix"]
    dealt = set(table.filter(pl.col("equity").is_not_null())["hand"])
    hands = [hand for hand in ORDERS[study.rules.pack.name].split() if hand in dealt]
    equities = {
        (hand, opponent): share for hand, opponent, share in table["hand", "opponent", "equity"].rows()
    }
    cells = 100 * np.array([[equities[hand, opponent] for opponent in hands] for hand in hands], float)

    side = 5 + len(hands) / 15  # inches, so that every class has a label that can be read
    note = "Exact values, class against class, whatever the scenario's ranges; the best hands come first"
    figure = sheet(study, "Equity of every hand against every other", note, (side + 0.8, side + 0.8), seeds=0)
    axes = figure.add_subplot(xlabel="Opponent", ylabel="Hand")
    colours = mpl.colormaps["RdBu"].with_extremes(bad=MISSING)
    image = axes.imshow(cells, colours, vmin=0, vmax=100, aspect="auto", interpolation="none")
    size = 0.6 * mpl.rcParams["font.size"]
    axes.set_xticks(range(len(hands)), hands, rotation=90, size=size)
    axes.set_yticks(range(len(hands)), hands, size=size)
    axes.tick_params(length=0, pad=2)
    axes.spines[:].set_visible(False)
    bar = figure.colorbar(image, label="The hand's equity, % of the pot", aspect=50, pad=0.015)
    bar.ax.spines[:].set_visible(False)
    return figure
