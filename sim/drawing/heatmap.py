"""Annotated heatmaps, in colours that colour-blind readers can tell apart."""

from collections.abc import Sequence
from dataclasses import dataclass

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize, TwoSlopeNorm

MISSING = "#ececec"


@dataclass(frozen=True)
class Scale:
    """Colours for a set of values: from light to dark, or to red and blue on the two sides of a `centre`."""

    label: str
    centre: float | None = None
    symmetric: bool = False
    reach: float | None = None  # to each side, where several maps share one scale
    high_is_red: bool = False

    def fit(self, values: np.ndarray) -> ScalarMappable:
        known = values[np.isfinite(values)].round(9)  # or rounding errors could span the whole scale
        least, most = (known.min(), known.max()) if known.size else (0, 1)
        if self.centre is None:
            norm, colours = Normalize(least, most if most > least else least + 1), "YlGnBu"
        else:
            reach = self.reach or max(self.centre - least, most - self.centre) or 1
            below, above = (
                side if side > 0 and not (self.symmetric or self.reach) else reach
                for side in (self.centre - least, most - self.centre)
            )
            norm = TwoSlopeNorm(self.centre, self.centre - below, self.centre + above)
            colours = "RdBu_r" if self.high_is_red else "RdBu"
        return ScalarMappable(norm, mpl.colormaps[colours].with_extremes(bad=MISSING))


def is_dark(colours: np.ndarray) -> np.ndarray:
    """Whether white type has more contrast on these colours than black, by WCAG's luminance."""
    rgb = colours[..., :3]
    linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    return linear @ [0.2126, 0.7152, 0.0722] < 0.179


def cells(
    axes: Axes,
    colours: np.ndarray,
    texts: Sequence[Sequence[str]],
    rows: Sequence[str],
    columns: Sequence[str],
) -> None:
    """Coloured cells, each with its text. The first row is at the top."""
    axes.pcolormesh(colours, edgecolors="white", linewidth=0.8)
    for (row, column), dark in np.ndenumerate(is_dark(colours)):
        ink = "white" if dark else "black"
        text = axes.text(column + 0.5, row + 0.5, texts[row][column], ha="center", va="center", color=ink)
        text.set(fontsize=0.95 * mpl.rcParams["font.size"], in_layout=False)
    axes.set_xticks(np.arange(len(columns)) + 0.5, columns)
    axes.set_yticks(np.arange(len(rows)) + 0.5, rows)
    axes.invert_yaxis()
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)


def heatmap(
    axes: Axes,
    values: np.ndarray,
    texts: Sequence[Sequence[str]],
    rows: Sequence[str],
    columns: Sequence[str],
    scale: Scale,
    with_bar: bool = True,
) -> None:
    colours = scale.fit(values)
    cells(axes, colours.to_rgba(np.ma.masked_invalid(values)), texts, rows, columns)
    if not with_bar:
        return
    bar = axes.figure.colorbar(colours, ax=axes, label=scale.label, aspect=35, pad=0.015)
    bar.ax.set_yscale("linear")  # or the two sides of a centre would get equal lengths and unequal ticks
    bar.ax.spines[:].set_visible(False)
