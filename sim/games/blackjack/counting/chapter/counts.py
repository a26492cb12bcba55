"""What a round is worth at each true count, and how often each comes."""

import math

from sim.core.estimate import Estimate
from sim.core.wording import number
from sim.drawing.blocks import Block, Fold, Picture, Source, Table
from sim.drawing.prose import gain, percent, strong
from sim.games.blackjack.counting.rules import FURTHEST_ROW, TRUE_COUNTS
from sim.games.study import Study


def _by_count(study: Study, measure: str) -> dict[int, Estimate]:
    found = Estimate.each(study.table, "true_count", measure=measure)
    return {int(count): found[count] for count in TRUE_COUNTS}


def _label(count: int) -> str:
    beyond = {-FURTHEST_ROW: " or less", FURTHEST_ROW: " or more"}
    return number(count, 0, signed=True) + beyond.get(count, "")


def answer(study: Study) -> str:
    gains = {count: value for count, value in _by_count(study, "ev").items() if value.best is not None}
    if list(gains) == [0] and not study.rules.penetration:
        return (
            "With a shuffle before every round the count is always 0, where a round is worth "
            f"{gain(gains[0])}."
        )
    last_loss = max((count for count, value in gains.items() if value.direction < 0), default=-math.inf)
    wins = [count for count, value in gains.items() if value.direction > 0 and count > last_loss]
    if not wins:
        return "This run shows an edge at no count; it may be too small to."
    first, frequency = wins[0], _by_count(study, "frequency")
    share = math.fsum(value.best or 0 for count, value in frequency.items() if count >= first)
    text = (
        f"{strong(f'From a true count of {number(first, 0, signed=True)}')}, where a round is worth "
        f"{gain(gains[first])}. About {100 * share:.2g}% of rounds start at that count or higher."
    )
    if first - 1 in gains and not gains[first - 1].direction:
        text += f" This run is too small to decide {_label(first - 1)}."
    return text


def evidence(study: Study) -> list[Block]:
    frequency, gains = _by_count(study, "frequency"), _by_count(study, "ev")
    header = ["True count", "Gain, % of the bet", "Rounds, %", "Bet, units"]
    rows = {
        count: [
            _label(count),
            gain.cell(value),
            percent.cell(frequency[count]),
            f"{study.rules.bet_at(count):,g}",
        ]
        for count, value in gains.items()
        if value.best is not None
    }
    charts = {"frequency": "How often each true count comes, as in the table"}
    if study.other:
        changes = Estimate.each(study.difference, "true_count", measure="ev")
        header.append(f"Gain less that of {study.that.name}")
        rows = {count: [*row, gain.cell(changes.get(str(count)))] for count, row in rows.items()}
        charts["difference"] = "The difference in gain by true count, as in the table"
    table = Table(
        "Each true count, before the round", header, list(rows.values()), "The gain includes insurance."
    )
    return [
        Picture(Source(study.name, "ev"), "What a round is worth by true count, as in the table below"),
        Fold(
            "Count by count",
            [table, *(Picture(Source(study.name, name), text) for name, text in charts.items())],
        ),
    ]
