"""A hand's patterns as bits, which is how the kernels count them."""

import numpy as np

from sim.games.patterns.hands import CATEGORIES
from sim.games.patterns.rules import Rules

# Those that one suit can make come first, to be looked up by suit.
BITS = ("straight_flush", "flush", "straight", "pair", "two_pair", "three_of_a_kind", "four_of_a_kind")
WILD_BITS = (*BITS, "full_house", "five_of_a_kind")
SETS = 1 << len(WILD_BITS)


def measures_of_sets(rules: Rules) -> dict[str, np.ndarray]:
    """For each measure, which sets of bits count towards it."""
    has = {name: np.arange(SETS) >> bit & 1 == 1 for bit, name in enumerate(WILD_BITS)}
    if not rules.is_wild:  # a joker would serve in the three of a kind and again in the two pair
        has["full_house"] = has["three_of_a_kind"] & has["two_pair"]
    has["plain_straight"] = has["straight"] & ~has["straight_flush"]
    has["plain_flush"] = has["flush"] & ~has["straight_flush"]
    best = np.max([place * has[name] for place, name in enumerate(CATEGORIES) if place], axis=0)
    return has | {f"best_{name}": best == place for place, name in enumerate(CATEGORIES)}
