"""Deal the dealer's hands."""

import numpy as np

from sim.compiled import inline, kernel
from sim.games.blackjack.dealer.rules import Rules
from sim.games.blackjack.dealing import NO_CARDS, PER_WORD, STRIDE, dealer_steps, play_out, pull, shoe_ways
from sim.games.blackjack.hands import OUTCOMES
from sim.streams import BLOCK, Word, below, fair_word, stream_key, substream, take

LONGEST = 15  # no hand has more cards, even of aces alone


def count(rules: Rules, seed: int, start: int, stop: int) -> np.ndarray:
    shoe, steps = np.array(rules.shoe, np.uint8), dealer_steps(rules.hits_soft_17)
    tally = np.zeros(NO_CARDS, np.int64)  # by the hand's last state plus its upcard
    if rules.penetration:
        _deal_to_cut_card(_key(seed), start, stop, shoe, steps, rules.cut, tally)
    else:
        _deal_fresh(_key(seed), start, stop, shoe, steps, int(rules.finite), shoe_ways(rules, LONGEST), tally)
    counts = tally.reshape(len(OUTCOMES), STRIDE).T[1:11]
    return np.column_stack([counts.sum(axis=1), counts])


def positions(rules: Rules, seed: int, start: int, stop: int) -> np.ndarray:
    """For each of these deals, where in `rules.shoe` its cards come from, had it needed LONGEST."""
    found = np.zeros((stop - start, LONGEST), np.uint64)
    _trace(_key(seed), start, sum(rules.counts), int(rules.finite), shoe_ways(rules, LONGEST), found)
    return found.astype(np.int64)


def _key(seed: int) -> Word:
    # The rules are no part of the key, so that rule sets see the same cards.
    return stream_key(seed, "blackjack_dealer")


@inline
def _draw(word: Word, size: int, finite: int, picks: np.ndarray, dealt: int) -> tuple[Word, Word]:
    """The rest of the word, and the position of the next card in the fresh shoe.

    This is a swap shuffle that leaves the shoe untouched: instead of moving the last card into the
    gap that each pick leaves, it follows the pick back through the earlier swaps.
    """
    word, position = take(word, size - finite * dealt)
    picks[dealt] = position if finite else size
    for earlier in range(dealt - 1, -1, -1):
        position = np.uint64(size - 1 - earlier) if position == picks[earlier] else position
    return word, position


@kernel
def _deal_fresh(
    key: Word,
    start: int,
    stop: int,
    shoe: np.ndarray,
    steps: np.ndarray,
    finite: int,
    outcomes: np.ndarray,
    tally: np.ndarray,
) -> None:
    picks, size = np.empty(LONGEST, np.uint64), len(shoe)
    for deal in range(start, stop):
        state, word = fair_word(substream(key, deal), outcomes[0])
        word, position = _draw(word, size, finite, picks, 0)
        upcard = shoe[position]
        hand = steps[NO_CARDS + upcard]
        # Five cards end all but one hand in 200, and cost less than guessing when to stop.
        for dealt in range(1, PER_WORD):
            word, position = _draw(word, size, finite, picks, dealt)
            hand = steps[hand + shoe[position]]
        dealt = PER_WORD
        while hand >= NO_CARDS:
            if dealt % PER_WORD == 0:
                state, word = fair_word(state, outcomes[dealt // PER_WORD])
            word, position = _draw(word, size, finite, picks, dealt)
            hand = steps[hand + shoe[position]]
            dealt += 1
        tally[hand + upcard] += 1


@kernel
def _trace(key: Word, start: int, size: int, finite: int, outcomes: np.ndarray, found: np.ndarray) -> None:
    picks = np.empty(LONGEST, np.uint64)
    for deal in range(len(found)):
        state = word = substream(key, start + deal)
        for dealt in range(min(LONGEST, size)):
            if dealt % PER_WORD == 0:
                state, word = fair_word(state, outcomes[dealt // PER_WORD])
            word, found[deal, dealt] = _draw(word, size, finite, picks, dealt)


@kernel
def _deal_to_cut_card(
    key: Word, start: int, stop: int, fresh: np.ndarray, steps: np.ndarray, cut: int, tally: np.ndarray
) -> None:
    for first in range(start, stop, BLOCK):
        state, shoe, left = substream(key, first // BLOCK), fresh.copy(), len(fresh)
        for _ in range(min(BLOCK, stop - first)):
            if len(shoe) - left >= cut:
                left = len(shoe)  # dealt cards lie behind the others, so this gathers them in
            state, position = below(state, left)
            upcard = pull(shoe, left, position)
            state, left, hand = play_out(state, shoe, left - 1, 1, steps, steps[NO_CARDS + upcard], NO_CARDS)
            tally[hand + upcard] += 1
