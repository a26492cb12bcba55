"""Counts of hands by their size, as Python's unbounded integers.

Such a list is a polynomial: multiplying two of them joins two piles of cards.
"""

from collections.abc import Iterable
from functools import reduce
from math import comb

import numpy as np


def held(pile: int, most: int, numbers: range | None = None) -> np.ndarray:
    """The ways to hold 0 to `most` cards of a pile; with `numbers`, only so many."""
    sizes = range(most + 1)
    return np.array([comb(pile, size) * (numbers is None or size in numbers) for size in sizes], object)


def join(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return np.convolve(first, second)[: len(first)]


def piles(ways: np.ndarray, number: int) -> np.ndarray:
    return reduce(join, [ways] * number, held(0, len(ways) - 1))


def total(counts: Iterable[np.ndarray], most: int) -> np.ndarray:
    return sum(counts, np.zeros(most + 1, object))


def shifted(ways: np.ndarray, cards: int) -> np.ndarray:
    """The same hands with so many more cards in each."""
    return np.concatenate([np.zeros(cards, object), ways])[: len(ways)]
