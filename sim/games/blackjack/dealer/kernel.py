"""Deal the dealer's hands."""

import numpy as np

from sim.core.compiled import inline, kernel
from sim.core.streams import BLOCK, Word, below, fair_word, stream_key, substream, take
from sim.games.blackjack.dealer.rules import Rules
from sim.games.blackjack.dealing import NO_CARDS, STRIDE, dealer_steps, play_out, pull
from sim.games.blackjack.hands import OUTCOMES

LONGEST = 15  # no hand has more cards, even of aces alone


def count(rules: Rules, seed: int, start: int, stop: int) -> np.ndarray:
    shoe, steps = np.array(rules.shoe, np.uint8), dealer_steps(rules.hits_soft_17)
    tally = np.zeros(NO_CARDS, np.int64)  # by the hand's last state plus its upcard
    if rules.penetration:
        _deal_to_cut_card(_key(seed), start, stop, shoe, steps, rules.cut, tally)
    else:
        _deal_fresh(_key(seed), start, stop, shoe, steps, rules.finite, tally)
    counts = tally.reshape(len(OUTCOMES), STRIDE).T[1:11]
    return np.column_stack([counts.sum(axis=1), counts])


def count_joint(rules: Rules, other: Rules, seed: int, start: int, stop: int) -> np.ndarray:
    """For each upcard: its deals, and how often they end in each pair of outcomes under the two rules."""
    steps, their_steps = (dealer_steps(each.hits_soft_17) for each in (rules, other))
    tally = np.zeros((11, len(OUTCOMES), len(OUTCOMES)), np.int64)
    _deal_to_both(
        _key(seed), start, stop, np.array(rules.shoe, np.uint8), steps, their_steps, rules.finite, tally
    )
    counts = tally[1:].reshape(10, -1)
    return np.column_stack([counts.sum(axis=1), counts])


def positions(rules: Rules, seed: int, start: int, stop: int) -> np.ndarray:
    """For each of these deals, where in `rules.shoe` its cards come from, had it needed LONGEST."""
    found = np.zeros((stop - start, LONGEST), np.uint64)
    _trace(_key(seed), start, sum(rules.counts), rules.finite, found)
    return found.astype(np.int64)


def _key(seed: int) -> Word:
    # The rules are no part of the key, so that rule sets see the same cards.
    return stream_key(seed, "blackjack_dealer")


@inline
def _first_five(key: Word, deal: int, size: int, finite: bool) -> tuple[Word, tuple[Word, ...]]:
    """The random state, and five positions in the shoe, all from one word.

    They are drawn again, all five, if two are the same. That leaves the shoe untouched, and with
    six decks it happens once in 31 deals.
    """
    state, outcomes = substream(key, deal), np.uint64(size * size * size * size * size)
    while True:
        state, word = fair_word(state, outcomes)
        word, a = take(word, size)
        word, b = take(word, size)
        word, c = take(word, size)
        word, d = take(word, size)
        word, e = take(word, size)
        repeats = a in (b, c, d, e) or b in (c, d, e) or c in (d, e) or d == e
        if not (finite and repeats):
            return state, (a, b, c, d, e)


@inline
def _another(state: Word, size: int, finite: bool, picks: np.ndarray, dealt: int) -> Word:
    """Draw `picks[dealt]`, unlike those before it. Gives the random state."""
    repeats = 1
    while repeats:
        state, picks[dealt] = below(state, size)
        repeats = 0
        for earlier in range(dealt if finite else 0):
            repeats += picks[earlier] == picks[dealt]
    return state


@kernel
def _deal_fresh(
    key: Word, start: int, stop: int, shoe: np.ndarray, steps: np.ndarray, finite: bool, tally: np.ndarray
) -> None:
    picks = np.empty(LONGEST, np.uint64)
    for deal in range(start, stop):
        # Five cards end all but one hand in 200, and cost less than guessing when to stop.
        state, five = _first_five(key, deal, len(shoe), finite)
        hand = NO_CARDS
        for dealt in range(5):
            hand = steps[np.uint64(hand + shoe[five[dealt]])]
        if hand >= NO_CARDS:
            picks[0], picks[1], picks[2], picks[3], picks[4] = five
            dealt = 5
            while hand >= NO_CARDS:
                state = _another(state, len(shoe), finite, picks, dealt)
                hand, dealt = steps[hand + shoe[picks[dealt]]], dealt + 1
        tally[np.uint64(hand + shoe[five[0]])] += 1


@kernel
def _deal_to_both(
    key: Word,
    start: int,
    stop: int,
    shoe: np.ndarray,
    steps: np.ndarray,
    their_steps: np.ndarray,
    finite: bool,
    tally: np.ndarray,
) -> None:
    picks = np.empty(LONGEST, np.uint64)
    for deal in range(start, stop):
        state, five = _first_five(key, deal, len(shoe), finite)
        picks[0], picks[1], picks[2], picks[3], picks[4] = five
        ours, theirs, dealt = NO_CARDS, NO_CARDS, 0
        while dealt < 5 or max(ours, theirs) >= NO_CARDS:
            if dealt >= 5:
                state = _another(state, len(shoe), finite, picks, dealt)
            card = shoe[picks[dealt]]
            ours, theirs, dealt = steps[ours + card], their_steps[theirs + card], dealt + 1
        tally[shoe[five[0]], ours // STRIDE, theirs // STRIDE] += 1


@kernel
def _trace(key: Word, start: int, size: int, finite: bool, found: np.ndarray) -> None:
    for deal in range(len(found)):
        state, five = _first_five(key, start + deal, size, finite)
        for dealt in range(5):
            found[deal, dealt] = five[dealt]
        for dealt in range(5, min(LONGEST, size)):
            state = _another(state, size, finite, found[deal], dealt)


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
