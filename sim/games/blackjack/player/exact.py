"""The exact value of each action, and of a round."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import polars as pl

from sim.games.blackjack.hands import Hand, add, is_natural, is_soft, total
from sim.games.blackjack.player.rules import Rules
from sim.games.blackjack.player.strategy import Strategy, strategies
from sim.games.blackjack.shoe import NAMES, UPCARDS

ACTIONS = ("stand", "hit", "double", "split", "surrender")
SCHEMA = pl.Schema(
    {"hand": pl.String, "upcard": pl.String, "cards": pl.Int64, "total": pl.Int64, "soft": pl.Boolean}
    | dict.fromkeys(("chance", "dealer_natural", *ACTIONS), pl.Float64)
    | {"best": pl.String}
)


def actions(rules: Rules) -> pl.DataFrame:
    """Each action's value after the peek, for every starting hand and all that best play can hit it to.

    `chance` is that of coming to hold the hand, unsplit, given the upcard and before the peek.
    """
    rows = [row for strategy in strategies(rules).values() for row in _action_rows(strategy)]
    return pl.DataFrame(rows, SCHEMA)


def _action_rows(strategy: Strategy) -> Iterator[dict[str, Any]]:
    for hand, chance in _reached(strategy):
        natural = strategy.dealer_natural(hand)
        values, best = strategy.values[hand], strategy.action(hand)
        if is_natural(hand):
            values, best = {"stand": strategy.rules.payout * (1 - natural)}, "stand"
        yield {
            "hand": "".join(NAMES[card - 1] for card in sorted(hand, key=lambda card: (card != 1, -card))),
            "upcard": UPCARDS[strategy.upcard - 1],
            "cards": len(hand),
            "total": total(hand),
            "soft": is_soft(hand),
            "chance": chance,
            "dealer_natural": natural,
            "best": best,
        } | {action: value / (1 - natural) for action, value in values.items() if natural < 1}


def _reached(strategy: Strategy) -> Iterator[tuple[Hand, float]]:
    hands: dict[Hand, float] = {(): 1.0}
    while hands:
        further: dict[Hand, float] = defaultdict(float)
        for hand, chance in sorted(hands.items()):
            if len(hand) > 1:
                yield hand, chance
            if len(hand) < 2 or (strategy.action(hand) == "hit" and not is_natural(hand)):
                for card, drawn in strategy.draws(hand):
                    further[add(hand, card)] += chance * drawn
        hands = {hand: chance for hand, chance in further.items() if sum(hand) <= 21}


def round_values(rules: Rules, actions: pl.DataFrame) -> pl.DataFrame:
    """`ev` for each upcard, and over all of them."""
    values: dict[str, float] = defaultdict(float)
    for row in actions.filter(cards=2).iter_rows(named=True):
        natural = row["dealer_natural"]
        lost_to_natural = 0 if row["total"] == 21 else natural
        values[row["upcard"]] += row["chance"] * ((1 - natural) * (row[row["best"]] or 0) - lost_to_natural)
    held = dict(zip(UPCARDS, rules.counts, strict=True))
    values["all"] = sum(value * held[upcard] for upcard, value in values.items()) / sum(rules.counts)
    return pl.DataFrame({"upcard": list(values), "measure": "ev", "exact": list(values.values())})
