"""Count the hands that contain each pattern, in whole numbers.

A list of counts by hand size is a polynomial: multiplying two of them joins two piles of cards.
It is easier to count the hands that lack a pattern.
"""

from collections import Counter
from functools import reduce
from math import comb

import numpy as np
import polars as pl

from sim.games.patterns.rules import PATTERNS, Rules


def chances(rules: Rules) -> pl.DataFrame:
    hands = hands_with(rules)
    rows = [(size, name, hands[name][size] / comb(52, size)) for size in range(5, 53) for name in PATTERNS]
    return pl.DataFrame(rows, schema=["cards", "measure", "exact"], orient="row")


def hands_with(rules: Rules) -> dict[str, np.ndarray]:
    """For each pattern, how many hands of 0 to 52 cards contain it."""
    runless = Counter(ranks.bit_count() for ranks, has_run in enumerate(rules.has_run()) if not has_run)
    no_pair, no_triple = _piles(_held(4, 0, 1), 13), _piles(_held(4, 0, 2), 13)

    def one_rank_with_at_least(cards: int) -> np.ndarray:
        """Hands whose other twelve ranks are single or absent."""
        return 13 * _join(_held(4, cards, 4), _piles(_held(4, 0, 1), 12))

    lacking = {
        "pair": no_pair,
        "two_pair": no_pair + one_rank_with_at_least(2),
        "three_of_a_kind": no_triple,
        "straight": sum(sets * _piles(_held(4, 1, 4), ranks) for ranks, sets in runless.items()),
        "flush": _piles(_held(13, 0, 4), 4),
        "full_house": no_triple + one_rank_with_at_least(3),
        "four_of_a_kind": _piles(_held(4, 0, 3), 13),
        "straight_flush": _piles(np.array([runless[size] for size in range(53)], object), 4),
    }
    hands = {name: _held(52, 0, 52) - without for name, without in lacking.items()}
    return hands | {f"plain_{name}": hands[name] - hands["straight_flush"] for name in ("straight", "flush")}


def _held(pile: int, fewest: int, most: int) -> np.ndarray:
    """The ways to hold from `fewest` to `most` cards of a pile, as Python's unbounded integers."""
    return np.array([comb(pile, size) * (fewest <= size <= most) for size in range(53)], object)


def _join(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return np.convolve(first, second)[:53]


def _piles(ways: np.ndarray, number: int) -> np.ndarray:
    return reduce(_join, [ways] * number, _held(0, 0, 0))
