"""Every hand that is not bust, numbered, so that the solver can treat them all at once as arrays.

Hands are in order of size, from the empty one. The number after the last, BUST, stands for any bust hand.
"""

from itertools import pairwise

import numpy as np

from sim.games.blackjack.hands import Hand


def _all_hands() -> list[Hand]:
    hands: list[Hand] = [()]
    for hand in hands:  # grows as hands are found
        lowest, highest = hand[-1] if hand else 1, min(21 - sum(hand), 10)
        hands += [(*hand, card) for card in range(lowest, highest + 1)]
    return hands


def _card_counts() -> np.ndarray:
    owners = np.repeat(np.arange(len(HANDS)), SIZE)
    places = 10 * owners + np.array([card - 1 for hand in HANDS for card in hand])
    return np.bincount(places, minlength=10 * len(HANDS)).reshape(-1, 10)


def _successors() -> np.ndarray:
    digits = 32 ** np.arange(10)  # a hand's code has a digit for each value, which counts its cards
    codes = CARDS @ digits
    order = np.argsort(codes)
    places = np.searchsorted(codes, codes[:, None] + digits, sorter=order)
    fits = HARD[:, None] + np.arange(1, 11) <= 21
    return np.where(fits, order[places % len(HANDS)], BUST)


HANDS = _all_hands()
NUMBERS = {hand: number for number, hand in enumerate(HANDS)}
BUST = len(HANDS)
SIZE = np.array([len(hand) for hand in HANDS])
CARDS = _card_counts()  # [hand, value - 1]
HARD = CARDS @ np.arange(1, 11)  # with aces as 1
SOFT = (CARDS[:, 0] > 0) & (HARD <= 11)
TOTAL = HARD + 10 * SOFT
AFTER = _successors()  # [hand, value - 1]: the hand with one more card
NATURAL = NUMBERS[1, 10]
PAIRS = np.array([NUMBERS[card, card] for card in range(1, 11)])
IS_PAIR = np.isin(np.arange(len(HANDS)), PAIRS)
BY_SIZE = [slice(*ends) for ends in pairwise(np.searchsorted(SIZE, np.arange(SIZE.max() + 2)).tolist())]


def spread(start: int, draws: np.ndarray) -> np.ndarray:
    """The weight that comes to each hand from `start`, where `draws[hand, value - 1]` of a hand's goes on."""
    weights = np.zeros(BUST + 1)
    weights[start] = 1
    for hands in BY_SIZE:
        weights += np.bincount(AFTER[hands].ravel(), (weights[hands, None] * draws[hands]).ravel(), BUST + 1)
    return weights[:BUST]
