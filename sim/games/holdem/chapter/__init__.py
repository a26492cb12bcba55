"""The numbers behind the hold'em chapter. Its words are in the template beside this file."""

import math
from collections import defaultdict
from itertools import pairwise
from typing import Any

import numpy as np
import polars as pl
from matplotlib.colors import to_hex

from sim.core.estimate import NOISE, Estimate
from sim.core.wording import number
from sim.drawing.heatmap import is_dark
from sim.games.holdem import heatmaps, trends
from sim.games.holdem.heatmaps import HEATS, orientation
from sim.games.holdem.rules import WINS
from sim.games.study import Study

__all__ = ["HEATS", "WINS", "orientation"]
TITLE = "Hold'em"


def trending(studies: list[Study]) -> Study | None:
    return next((study for study in studies if "suited" in study.figures), None)


def heat(study: Study, opponents: int, name: str) -> dict[str, Any]:
    """One heatmap: its cells, line by line, and the ends and colours of its scale."""
    shown = HEATS[name]
    numbers, colours = (
        heatmaps.cells(study, study.table, opponents, each) for each in (shown.number, shown.colour)
    )
    values = shown.colours(colours)
    scale = shown.scale.fit(values)
    rgba = scale.to_rgba(np.ma.masked_invalid(values))
    dark, lines = is_dark(rgba), heatmaps.hands(study)

    def cell(row: int, column: int) -> dict[str, Any]:
        rows = {each["measure"]: each for each in (numbers[row][column], colours[row][column]) if each}
        return {
            "hand": lines[row][column],
            "text": shown.text(numbers[row][column]),
            "details": "; ".join(map(_in_words, rows.values())) or "not in this scenario",
            "colour": to_hex(rgba[row, column]),
            "dark": dark[row, column],
        }

    ramp = np.linspace(scale.norm.vmin or 0, scale.norm.vmax or 0, 25)
    return {
        "lines": [[cell(row, column) for column in range(len(lines))] for row in range(len(lines))],
        "ends": [number(ramp[end], 2) for end in (0, -1)],
        "ramp": ",".join(map(to_hex, scale.to_rgba(ramp))),
    }


def _in_words(row: dict[str, Any]) -> str:
    value = Estimate.of(row)
    if row["measure"] == "break_even":
        return f"break-even {value.text(' bets', scale=1)}"
    return f"win {value.percent}" if row["measure"] == "win" else f"gain {value.bets}"


def ranking(study: Study, opponents: int) -> list[dict[str, Any]]:
    """The hands that can be dealt, best first, with their measures and their chance of being dealt."""
    hands: dict[str, dict[str, Any]] = defaultdict(dict)
    for row in study.table.filter(pl.col("trials") > 0, opponents=opponents).iter_rows(named=True):
        hands[row["hand"]][row["measure"]] = Estimate.of(row)
    combos = math.comb(len(study.rules.unseen), 2)
    rows = [
        measures | {"hand": hand, "dealt": math.fsum(study.rules.combos(hand).values()) / combos}
        for hand, measures in hands.items()
    ]
    return sorted(rows, key=lambda row: -round(row["equity"].best, 12))


def worth_playing(hands: list[dict[str, Any]]) -> Estimate:
    """The share of dealt hands whose unit bet gains. Its bounds count the undecided hands out, and in."""

    def share(end: str) -> float | None:
        gains = [getattr(hand["unit_bet_ev"], end) for hand in hands]
        return (
            None
            if None in gains
            else math.fsum(h["dealt"] for h, gain in zip(hands, gains, strict=True) if gain > NOISE)
        )

    return Estimate(0, share("estimate"), None, share("low"), share("high"), share("exact"))


def commonest_win(hand: dict[str, Any]) -> str:
    return max(WINS, key=lambda name: hand[name].best)


def suited(study: Study, measure: str) -> dict[str, Any]:
    """The advantage at each opponent count, where it is greatest, and whether it never stops rising."""
    values = Estimate.each(trends.suited_advantage(study.table), "opponents", measure=measure)
    steps = [later - earlier for earlier, later in pairwise(values.values())]
    rises = [step.sign if step.exact is None else np.sign(step.exact) for step in steps]
    return {
        "at": values,
        "peak": max(values, key=lambda opponents: values[opponents].best or 0),
        "always_rises": min(rises) > 0,
        "rises_until": list(values)[next((place for place, rise in enumerate(rises) if rise <= 0), -1)],
        "solved": steps[0].exact is not None,
    }


def lowest_pair(study: Study) -> dict[str, Any]:
    """Against which opponent counts the lowest pair gains, loses, or is too close to call."""
    rows = trends.pocket_pairs(study.table)[-1]
    gains = Estimate.each(rows, "opponents")
    by_sign = {name: [n for n in gains if gains[n].sign == sign] for name, sign in _SIGNS.items()}
    return by_sign | {"hand": rows["hand"][0], "at": gains}


_SIGNS = {"gains": 1, "loses": -1, "undecided": 0}
