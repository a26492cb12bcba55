"""Other ways to shuffle and to seed, written plainly. They serve the report's experiments alone."""

import numpy as np

from sim.core.compiled import inline, kernel
from sim.core.streams import Word, below, mix, substream
from sim.games.blackjack.dealer.kernel import LONGEST
from sim.games.blackjack.hands import BLACKJACK

OURS, LCG, HASHED_LCG = range(3)


@kernel
def deal_hands(
    key: Word,
    deals: int,
    shoe: np.ndarray,
    finite: bool,
    hits_soft_17: bool,
    generator: int,
    by_flags: bool,
    finals: np.ndarray,
) -> tuple[int, int, int, int]:
    """Count `finals[upcard, total]`, by swapping cards or by flagging them as dealt.

    Gives the draws, the cards dealt, and how often deals 2k and 2k + 1 began with the same card,
    and with the same value.
    """
    flags, picks = np.zeros(len(shoe), np.bool_), np.zeros(LONGEST, np.int64)
    draws = cards = same_card = same_value = last_first = upcard = 0
    for deal in range(deals):
        state = _seeded(generator, key, deal)
        held = hard = total = 0
        ace = False
        while total < 17 or (hits_soft_17 and total == 17 and hard == 7):
            left = len(shoe) - (held if finite and not by_flags else 0)
            state, position = _random(generator, state, left)
            draws += 1
            if flags[position]:
                continue
            card, picks[held] = shoe[position], position
            flags[position] = by_flags
            if not by_flags:
                shoe[position], shoe[left - 1] = shoe[left - 1], card
            upcard, held, hard, ace = upcard if held else card, held + 1, hard + card, ace or card == 1
            total = hard + 10 if ace and hard <= 11 else hard
        finals[upcard, BLACKJACK if held == 2 and total == 21 else total] += 1
        for dealt in range(held - 1, -1, -1):  # put the shoe back as it was
            position, last = picks[dealt], len(shoe) - 1 - dealt * finite
            flags[position] = False
            if not by_flags:
                shoe[position], shoe[last] = shoe[last], shoe[position]
        if deal % 2:
            same_card += picks[0] == last_first
            same_value += upcard == shoe[last_first]
        cards, last_first = cards + held, picks[0]
    return draws, cards, same_card, same_value


@inline
def _seeded(generator: int, key: Word, deal: int) -> Word:
    number = np.uint64(deal + 1)
    return substream(key, deal) if generator == OURS else number if generator == LCG else mix(number)


@inline
def _random(generator: int, state: Word, size: int) -> tuple[Word, int]:
    if generator == OURS:
        state, drawn = below(state, size)
    else:  # rand() % size, with the generator that the C standard gives as its example
        state = state * np.uint64(1103515245) + np.uint64(12345)
        drawn = (state >> np.uint64(16) & np.uint64(32767)) % np.uint64(size)
    return state, np.int64(drawn)  # type: ignore[return-value]
