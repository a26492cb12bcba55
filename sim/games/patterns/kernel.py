"""Deal hands and count the patterns in them."""

import numpy as np

from sim.core.cards import ALL_RANKS
from sim.core.compiled import inline, kernel
from sim.core.streams import BLOCK, Word, fair_word, stream_key, substream, take, ways
from sim.games.patterns.rules import PATTERNS, Rules

PER_WORD = 10  # cards that one random word deals
# A hand's patterns are bits. Those that one suit can make come first, to be looked up by suit.
BITS = ("straight_flush", "flush", "straight", "pair", "two_pair", "three_of_a_kind", "four_of_a_kind")


def count(rules: Rules, seed: int, start: int, stop: int) -> np.ndarray:
    (size,) = rules.cards
    suit_patterns = np.array(rules.has_run()) + 2 * (np.bitwise_count(np.arange(ALL_RANKS + 1)) >= 5)
    outcomes = ways(list(range(53 - size, 53)), PER_WORD)
    hands = np.zeros(1 << len(BITS), np.int64)
    key = stream_key(seed, "patterns", size)
    _deal(key, start, stop, size, outcomes, suit_patterns.astype(np.uint8), hands)

    has = {name: np.arange(len(hands)) >> bit & 1 == 1 for bit, name in enumerate(BITS)}
    has["full_house"] = has["three_of_a_kind"] & has["two_pair"]
    has["plain_straight"] = has["straight"] & ~has["straight_flush"]
    has["plain_flush"] = has["flush"] & ~has["straight_flush"]
    return np.array([[hands.sum(), *(hands[has[name]].sum() for name in PATTERNS)]])


@kernel
def _deal(
    key: Word,
    start: int,
    stop: int,
    size: int,
    outcomes: np.ndarray,
    suit_patterns: np.ndarray,
    hands: np.ndarray,
) -> None:
    for first in range(start, stop, BLOCK):
        state = substream(key, first // BLOCK)
        for _ in range(min(BLOCK, stop - first)):
            state, hand = deal_hand(state, size, outcomes)
            hands[patterns_in(hand, suit_patterns)] += 1


@inline
def deal_hand(state: Word, size: int, outcomes: np.ndarray) -> tuple[Word, int]:
    """A hand as 52 bits, by Floyd's method, which needs no deck.

    Each draw is from a pile one card larger than the last; if it is held already, the pile's new
    card is taken in its place.
    """
    hand, pile = 0, 52 - size
    for batch in range(len(outcomes)):
        state, word = fair_word(state, outcomes[batch])
        last = min(pile + PER_WORD, 52)
        while pile < last:
            word, drawn = take(word, pile + 1)
            card = 1 << int(np.int64(drawn))
            hand |= 1 << pile if hand & card else card
            pile += 1
    return state, hand


@inline
def patterns_in(hand: int, suit_patterns: np.ndarray) -> int:
    """The hand's patterns, as the bits that BITS names."""
    a, b, c, d = hand & ALL_RANKS, hand >> 13 & ALL_RANKS, hand >> 26 & ALL_RANKS, hand >> 39 & ALL_RANKS
    pairs = (a & b) | (c & d) | ((a | b) & (c | d))
    triples = (a & b & (c | d)) | (c & d & (a | b))
    return (
        (suit_patterns[a] | suit_patterns[b] | suit_patterns[c] | suit_patterns[d])
        | (suit_patterns[a | b | c | d] & 1) << 2
        | (pairs != 0) << 3
        | (pairs & (pairs - 1) != 0) << 4
        | (triples != 0) << 5
        | (a & b & c & d != 0) << 6
    )
