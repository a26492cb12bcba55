"""The values of hands on boards, in either variant. On one board, the higher value wins.

Arithmetic is NumPy's on whole arrays of bytes, which takes dozens of deals to an instruction. Only
lookups, which no vector instruction speeds up, are left to kernels.
"""

from itertools import combinations

import numpy as np

from sim.core.compiled import kernel
from sim.games.holdem import evaluator
from sim.games.showdown import omaha
from sim.games.showdown.boards import Boards
from sim.games.showdown.rules import Rules

AT_ONCE = 2**16  # values, whose arrays then stay in the processor's cache


def values_of(rules: Rules, hands: np.ndarray, boards: Boards) -> np.ndarray:
    """[half of the pot, hand, deal], from [hand, card, deal]. Hands with one deal meet every board."""
    values = np.empty((rules.halves, len(hands), len(boards.rows)), np.uint16)
    step = max(AT_ONCE // len(boards.rows), 1)
    for first in range(0, len(hands), step):
        _fill(rules, hands[first : first + step], boards, values[:, first : first + step])
    return values


def _fill(rules: Rules, hands: np.ndarray, boards: Boards, values: np.ndarray) -> None:
    ranks = hands & 15
    bits, pairs = np.uint16(1) << ranks, _pairs(ranks, len(boards.rows))
    suited = np.bitwise_or.reduce(bits * (hands >> 4 == boards.suit), axis=1)
    if rules.variant == "holdem":
        tables = evaluator.tables(rules.pack)
        _value_holdem(tables.rows, tables.flushes, boards.rows, pairs, suited | boards.suited, values[0])
        return
    values[0] = omaha.flushes(suited, boards.suited, rules.pack)
    omaha.raise_by_ranks(omaha.rows(rules.pack), boards.rows, pairs, values[0])
    if rules.pot == "high_low":
        # Any low beats every high hand. So where nobody has one, that half goes to the best high too.
        np.maximum(values[0], omaha.lows(np.bitwise_or.reduce(bits, axis=1), boards.ranks), out=values[1])


def _pairs(ranks: np.ndarray, deals: int) -> np.ndarray:
    """[hand, pair, deal] is the place in `RANK_PAIRS` of each two of a hand's cards."""
    pairs = np.empty((len(ranks), ranks.shape[1] * (ranks.shape[1] - 1) // 2, deals), np.uint8)
    for pair, (one, other) in enumerate(combinations(ranks.swapaxes(0, 1), 2)):
        low = np.minimum(one, other)
        pairs[:, pair] = (low * (25 - low) >> 1) + np.maximum(one, other)
    return pairs


@kernel
def _value_holdem(
    rows: np.ndarray,
    flushes: np.ndarray,
    boards: np.ndarray,
    pairs: np.ndarray,
    suited: np.ndarray,
    values: np.ndarray,
) -> None:
    for hand in range(len(values)):
        pair, ranks, value = pairs[hand, 0], suited[hand], values[hand]
        for deal in range(len(boards)):
            value[deal] = max(rows[boards[deal], pair[deal]], flushes[ranks[deal]])
