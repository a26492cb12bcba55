"""The value of splitting, from the values of single split hands.

Let X(k) be the value of one split hand when k more pair cards are out of the shoe, N(k) the part
of it in which its second card does not pair again, and q(k) the chance that the next k cards are
all pair cards. What a hand is worth depends on the other hands only through whether their second
cards paired. "Did not pair" is "any card" less "paired", so every course that a split can take is
a polynomial in p, "paired", whose term p^k stands for q(k) X(k) or q(k) N(k).
"""

from functools import cache

from numpy.polynomial import Polynomial

PAIRED = Polynomial([0, 1])


@cache
def split_terms(most_hands: int) -> tuple[list[float], list[float]]:
    """The coefficients of q(k) N(k) and of q(k) X(k), for k from 0."""

    def courses(hands: int, settled: int) -> tuple[Polynomial, Polynomial]:
        """From the point at which `settled` of the `hands` have a second card that did not pair."""
        if hands == most_hands or settled == hands:
            # A settled hand's own "did not pair" is inside N, so it takes one factor fewer.
            paired = PAIRED ** (hands - 2)
            return (
                settled * paired * (1 - PAIRED) ** max(settled - 1, 0),
                (hands - settled) * paired * (1 - PAIRED) ** settled,
            )
        again, onward = courses(hands + 1, settled), courses(hands, settled + 1)
        return again[0] + onward[0], again[1] + onward[1]

    unpaired, free = courses(2, 0)
    return unpaired.coef.astype(float).tolist(), free.coef.astype(float).tolist()
