"""The numbers behind the blackjack chapter. Its words are in the templates beside this file."""

import math
from typing import Any

import polars as pl

from sim.core.estimate import NOISE, Estimate
from sim.core.stats import Z, difference
from sim.games.blackjack.dealer import measures
from sim.games.blackjack.hands import OUTCOMES
from sim.games.blackjack.player import chart
from sim.games.blackjack.player.answers import headline
from sim.games.blackjack.player.measures import round_deviation
from sim.games.blackjack.shoe import UPCARDS
from sim.games.checks import check
from sim.games.study import Study

TITLE = "Blackjack"
DEALER, PLAYER = "blackjack_dealer", "blackjack_player"


def soft_17_pair(studies: list[Study], game: str) -> tuple[Study, Study] | None:
    """The first two scenarios that differ in no rule but soft 17, standing first."""
    seen: dict[tuple[str, str], Study] = {}
    for study in (study for study in studies if study.scenario.game == game):
        others = str(study.rules.values("soft_17", "questions"))
        seen.setdefault((others, study.rules.soft_17), study)
        if (others, "stand") in seen and (others, "hit") in seen:
            return seen[others, "stand"], seen[others, "hit"]
    return None


def overall(study: Study) -> dict[str, Estimate]:
    return Estimate.each(measures.overall(study.rules, study.table), "measure")


def standing(study: Study, upcard: str, total: str) -> Estimate:
    return Estimate.at(measures.standing(study.table), upcard=upcard, measure=total)


def before_peek(table: pl.DataFrame) -> pl.DataFrame:
    return table.filter(pl.col("measure").is_in(OUTCOMES), pl.col("upcard") != "all")


def unchanged_upcards(stands: Study, hits: Study) -> list[str]:
    """Upcards whose rows are the very same under both rules."""
    change = before_peek(difference(hits.table, stands.table)).drop_nulls("estimate")
    same = change.group_by("upcard", maintain_order=True).agg((pl.col("estimate") == 0).all())
    return same.filter("estimate")["upcard"].to_list()


def telling_cells(stands: Study, hits: Study) -> list[dict[str, Any]]:
    """The cells that tell the rules apart, by the number of deals at which their two intervals part."""
    cells = []
    for ours, theirs in zip(*(before_peek(each.table).to_dicts() for each in (stands, hits)), strict=True):
        s17, h17 = Estimate.of(ours), Estimate.of(theirs)
        change = h17 - s17
        if s17.best is not None and h17.best is not None and (abs(change.exact or 0) > NOISE or change.sign):
            spread = sum(math.sqrt(chance * (1 - chance)) for chance in (s17.best, h17.best))
            share = stands.rules.counts[UPCARDS.index(ours["upcard"])] / sum(stands.rules.counts)
            deals = math.ceil((Z * spread / (h17.best - s17.best)) ** 2 / share)
            cells.append(ours | {"s17": s17, "h17": h17, "change": change, "deals": deals})
    return sorted(cells, key=lambda cell: cell["deals"])


def standing_changes(stands: Study, hits: Study) -> list[dict[str, Any]]:
    """What hitting soft 17 does to the value of each total against each upcard, from worst to best."""
    change = difference(measures.standing(hits.table), measures.standing(stands.table)).drop_nulls("estimate")
    return sorted(
        (row | {"change": Estimate.of(row)} for row in change.to_dicts()), key=lambda row: row["change"].best
    )


def house_edge(study: Study) -> Estimate:
    return Estimate.of(headline(study).row(0, named=True))


def deviation(study: Study) -> float:
    return study.table.filter(upcard="all", measure="ev").select(round_deviation()).item()


def changed_plays(this: Study, that: Study) -> list[str]:
    changed = chart.changes(this.details["actions"], that.details["actions"])
    return [
        f"{row} against {upcard} (from “{chart.WORDS[old]}” to “{chart.WORDS[new]}”)"
        for (row, upcard), (old, new) in changed.items()
    ]


def precision(study: Study) -> dict[str, Any]:
    """The grid's widest cell, how far its interval reaches, and the worst error that the grid really has."""
    cells = (
        before_peek(study.table)
        .drop_nulls("estimate")
        .with_columns(reach=(pl.col("high") - pl.col("low")) / 2)
    )
    widest = cells.sort("reach", maintain_order=True).row(-1, named=True)
    return widest | {
        "cell": Estimate.of(widest),
        "worst_error": (cells["estimate"] - cells["exact"]).abs().max(),
        "decimals": max(math.floor(-math.log10(2 * widest["reach"])), 0),
        "deals_for_six": study.trials * (widest["reach"] / 0.5e-6) ** 2,
    }


def slope(convergence: pl.DataFrame) -> float | None:
    """The power of the number of deals by which the error fell, from the smallest run to the largest."""
    first, last = (convergence.row(place, named=True) for place in (0, -1))
    if not first["rms_error"] * last["rms_error"]:
        return None
    return math.log(last["rms_error"] / first["rms_error"]) / math.log(last["deals"] / first["deals"])


def cut_card_effects(study: Study) -> list[dict[str, Any]]:
    """For each shoe, the chance of a blackjack with a cut card, and how far that is from a fresh shoe's."""
    rows = study.details["cut_card"].filter(measure="blackjack")
    moved = rows.with_columns(pl.col("estimate", "low", "high") - pl.col("fresh_exact"))
    return [
        row | {"chance": Estimate.of(row), "change": Estimate.of(change)}
        for row, change in zip(rows.to_dicts(), moved.to_dicts(), strict=True)
    ]


def methods(table: pl.DataFrame) -> list[dict[str, Any]]:
    """How each method's grid, and its neighbouring deals, fare against the exact values."""
    found = []
    for (name,), rows in table.group_by("method", maintain_order=True):
        counted = Estimate.each(rows, "measure", upcard="all")
        draws = rows.filter(measure="retry").with_columns(
            (1 / (1 - pl.col("estimate", "low", "high"))).name.keep()
        )
        grid, neighbours = (check(DEALER, part) for part in (before_peek(rows), rows.filter(upcard="all")))
        summary = {
            "name": name,
            "grid": grid,
            "neighbours": neighbours,
            "draws": Estimate.of(draws.row(0, named=True)),
        }
        found.append(summary | counted | {"deals": measures.deals(rows)})
    return found
