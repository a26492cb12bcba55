"""The value of standing, against many shoes at once. `hands.dealer_totals` is the plain version.

The chance that the dealer draws certain cards in a certain order does not depend on the order. So his
possible draws are listed once, as sets of cards with their numbers of orders, and each shoe gives each set
a product of falling factorials. Draws that bust are not listed: they have the chance that is left.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from sim.games.blackjack.player import tree

TOTALS = range(17, 22)


class Draw(NamedTuple):
    """Cards that bring the dealer to a total, from the highest down."""

    shared: int  # how many of them the draw before this one starts with too
    rest: tuple[tuple[int, int], ...]  # the others: each one's value, and how many like it came before
    orders: float
    total: int


@cache
def dealer_draws(upcard: int, hits_soft_17: bool) -> list[Draw]:
    draws_on = (tree.TOTAL < 17) | (hits_soft_17 & tree.SOFT & (tree.TOTAL == 17))
    orders = tree.spread(tree.NUMBERS[upcard,], np.broadcast_to(draws_on[:, None], tree.AFTER.shape))
    orders[tree.NATURAL] = 0
    finals = {}
    for final in np.flatnonzero(orders * ~draws_on).tolist():
        cards = list(tree.HANDS[final])
        cards.remove(upcard)
        finals[tuple(reversed(cards))] = final
    draws: list[Draw] = []
    before: tuple[int, ...] = ()
    for drawn, final in sorted(finals.items()):
        shared = next((place for place, card in enumerate(before) if card != drawn[place]), len(before))
        rest = tuple((card, place - drawn.index(card)) for place, card in enumerate(drawn) if place >= shared)
        draws.append(Draw(shared, rest, float(orders[final]), int(tree.TOTAL[final])))
        before = drawn
    return draws


def natural_chances(upcard: int, left: np.ndarray) -> np.ndarray:
    """The chance of a dealer's natural, for each shoe `left[shoe, value - 1]`."""
    if upcard not in (1, 10):
        return np.zeros(len(left))
    return left[:, 10 - upcard] / np.maximum(left.sum(axis=1), 1)


def total_chances(upcard: int, left: np.ndarray, finite: bool, hits_soft_17: bool) -> np.ndarray:
    """The chance of each of TOTALS, but for a natural, for each shoe: [total - 17, shoe]."""
    counts = left.T.astype(float, order="C")
    remaining = cache(lambda card, gone: counts[card - 1] - finite * gone)
    ways = np.zeros((len(tree.BY_SIZE), len(TOTALS), len(left)))  # by the number of cards drawn
    products = [np.ones(len(left))]  # the ways to draw the first cards of the draw at hand
    longest = 0
    for shared, rest, orders, total in dealer_draws(upcard, hits_soft_17):
        del products[shared + 1 :]
        for card, gone in rest:
            products.append(products[-1] * remaining(card, gone))
        drawn = len(products) - 1
        longest = max(longest, drawn)
        ways[drawn, total - 17] += orders * products[-1]
    chances, size = np.zeros(ways.shape[1:]), counts.sum(axis=0)
    for drawn in range(longest, 0, -1):
        chances = (chances + ways[drawn]) / np.maximum(size - finite * (drawn - 1), 1)
    return chances


def stand_values(
    upcard: int, held: np.ndarray, left: np.ndarray, finite: bool, hits_soft_17: bool
) -> np.ndarray:
    """The payoff of standing on each total `held` with its shoe `left`, and 0 against a natural."""
    shoes = left if finite else left[:1]
    values = 1 - natural_chances(upcard, left)  # as if he always went bust
    for total, chance in zip(TOTALS, total_chances(upcard, shoes, finite, hits_soft_17), strict=True):
        values -= chance * (1 - np.sign(held - total))
    return values
