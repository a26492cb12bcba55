"""The familiar strategy chart, from the action values of exact hands."""

from typing import NamedTuple

import polars as pl

from sim.games.blackjack.shoe import NAMES

LETTERS = {"stand": "S", "hit": "H", "double": "D", "split": "P", "surrender": "R"}
WORDS = {
    "H": "hit",
    "S": "stand",
    "Dh": "double, else hit",
    "Ds": "double, else stand",
    "Dp": "double, else split",
    "P": "split",
    "Rh": "surrender, else hit",
    "Rs": "surrender, else stand",
    "Rp": "surrender, else split",
}
ROWS = {
    "Hard totals": [str(total) for total in range(5, 20)],
    "Soft totals": [f"A{name}" for name in NAMES[1:9]],
    "Pairs": [2 * name for name in NAMES[1:] + NAMES[0]],
}
TWO_CARDS_DIFFER, MORE_CARDS_DIFFER = "*", "†"


class Cell(NamedTuple):
    play: str  # a key of WORDS
    marks: str


def chart(actions: pl.DataFrame) -> dict[tuple[str, str], Cell]:
    """The cell for each row and upcard that the shoe can deal. A total gets its best play on average."""
    is_pair = pl.col("hand").is_in(ROWS["Pairs"])
    soft_row = pl.format("A{}", pl.col("total") - 11)
    row = pl.when(is_pair).then("hand").when("soft").then(soft_row).otherwise(pl.col("total").cast(pl.String))
    groups = actions.drop_nulls("hit").with_columns(row=row).partition_by("row", "upcard", as_dict=True)
    shown = {row for rows in ROWS.values() for row in rows}
    return {key: _cell(hands) for key, hands in groups.items() if key[0] in shown and 2 in hands["cards"]}


def _cell(hands: pl.DataFrame) -> Cell:
    rows = hands.to_dicts()
    dealt, drawn = ([row for row in rows if (row["cards"] == 2) == first] for first in (True, False))
    worth = {
        action: sum(row[action] * row["chance"] * (1 - row["dealer_natural"]) for row in dealt)
        for action in LETTERS
        if dealt[0][action] is not None
    }
    best = max(worth, key=worth.__getitem__)
    otherwise = max(
        (action for action in worth if action not in ("double", "surrender")), key=worth.__getitem__
    )
    marks = TWO_CARDS_DIFFER * any(row["best"] != best for row in dealt)
    marks += MORE_CARDS_DIFFER * any(row["best"] != otherwise for row in drawn)
    return Cell(LETTERS[best] + ("" if best == otherwise else LETTERS[otherwise].lower()), marks)


def changes(this: pl.DataFrame, that: pl.DataFrame) -> dict[tuple[str, str], tuple[str, str]]:
    """The cells whose play differs: the play in `that`, then in `this`."""
    before, after = chart(that), chart(this)
    order = [row for rows in ROWS.values() for row in rows]
    shared = sorted((key for key in after if key in before), key=lambda key: order.index(key[0]))
    return {key: (before[key].play, after[key].play) for key in shared if before[key].play != after[key].play}
