"""The breakdowns, laid out as a player expects them, for the figures and the report alike."""

from typing import Any

import polars as pl

from sim.core.cards import RANKS, SUITS, parse_cards
from sim.core.wording import shortened
from sim.games.holdem.decks import class_of
from sim.games.study import Study

Row = dict[str, Any]
SIGNS = dict(zip(SUITS, "♠♥♦♣", strict=True))


def seat_name(seat: int, player: str, most: int = 40) -> str:
    return f"Seat {seat}: {shortened(player, most)}"


def category(name: str) -> str:
    return name.replace("_", " ").capitalize()


def equities(study: Study, kind: str) -> pl.DataFrame:
    return study.details[kind].filter(measure="equity")


def ranks(study: Study) -> str:
    """From the ace down."""
    return RANKS[study.rules.pack.lowest :][::-1]


def card_grid(study: Study, rows: pl.DataFrame) -> list[list[Row | None]]:
    """One seat's rows by next card: a line for each suit, and a column for each of `ranks`."""
    by_card = {row["next_card"]: row for row in rows.to_dicts()}
    return [[by_card.get(rank + suit) for rank in ranks(study)] for suit in SUITS]


def classes(study: Study) -> pl.DataFrame:
    """The equity of each class that a seat holds in hold'em, over its combos as often as they come."""
    rows = equities(study, "combo")
    hands = [class_of(tuple(sorted(parse_cards(combo)))) for combo in rows["combo"]]

    def mean(values: str, weights: str) -> pl.Expr:
        weight = pl.col(weights).filter(pl.col(values).is_not_null()).sum()
        return pl.when(weight > 0).then((pl.col(values) * pl.col(weights)).sum() / weight)

    return rows.group_by("seat", "player", hand=pl.Series(hands), maintain_order=True).agg(
        pl.len().cast(pl.Int64).alias("combos"),
        pl.sum("chance", "trials"),
        estimate=mean("estimate", "chance" if study.shows_exact else "trials"),
        exact=mean("exact", "chance"),
    )


def class_grid(study: Study, rows: pl.DataFrame) -> list[list[Row | None]]:
    """One seat's `classes`, from the aces at the top left."""
    by_hand, names = {row["hand"]: row for row in rows.to_dicts()}, ranks(study)
    suited_below = study.scenario.figure.suited == "below"

    def hand(row: int, column: int) -> str:
        kind = "" if row == column else "s" if (row > column) == suited_below else "o"
        return names[min(row, column)] + names[max(row, column)] + kind

    return [[by_hand.get(hand(row, column)) for column in range(len(names))] for row in range(len(names))]


def orientation(study: Study) -> str:
    return f"suited hands lie {study.scenario.figure.suited} the diagonal"


def varied(rows: pl.DataFrame) -> list[pl.DataFrame]:
    """The rows of each seat that has several; of every seat, if none has."""
    seats = rows.partition_by("seat")
    return [seat for seat in seats if len(seat) > 1] or seats
