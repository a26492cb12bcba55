"""Play rounds card by card, by the best strategy."""

from collections.abc import Hashable
from functools import cache, partial
from itertools import product
from typing import Any

import numpy as np

from sim.core.compiled import inline, kernel
from sim.core.streams import BLOCK, Word, fair_word, stream_key, substream, take
from sim.games.blackjack import dealing
from sim.games.blackjack.dealing import NO_CARDS, PER_WORD, STRIDE, play_out, pull
from sim.games.blackjack.hands import OUTCOMES, Hand, add, is_natural, total
from sim.games.blackjack.player.rules import MOST_BETS, Rules
from sim.games.blackjack.player.strategy import Strategy, strategies
from sim.games.blackjack.shoe import VALUES

# How a hand can end: on a total (16 for anything lower, 22 for bust) with its bets, by name, or split.
SETTLED = [*product(range(16, 23), (1, 2)), "surrender", "natural"]
ENDS = [*SETTLED, *(("split", pair) for pair in VALUES)]
SPLITS, PLAYING = len(SETTLED) * STRIDE, len(ENDS) * STRIDE
DEALER_NATURAL = OUTCOMES.index("blackjack") * STRIDE


def count(rules: Rules, seed: int, start: int, stop: int) -> np.ndarray:
    shoe, outcomes = np.array(rules.shoe, np.uint8), dealing.shoe_ways(rules, 2 * PER_WORD)
    tally = np.zeros((11, len(rules.COUNTED)), np.int64)
    key = stream_key(seed, "blackjack_player")
    _play(key, start, stop, shoe, int(rules.finite), outcomes, *_tables(rules), rules.split_hands, tally)
    return np.column_stack([tally.sum(axis=1), tally])[1:]


@cache
def _tables(rules: Rules) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """The dealer's steps, the player's, his first states, and the column that each showdown counts in.

    `firsts[upcard, pair, may_split]` starts a split hand, or with `pair` 0 the round.
    """
    starts = {
        (upcard, pair, may_split): (upcard, (pair,) if pair else (), "split" if pair else "dealt", may_split)
        for upcard, pair, may_split in product(VALUES, range(11), (0, 1))
    }
    steps, states = dealing.automaton(ENDS, list(starts.values()), partial(_step, strategies(rules)))
    firsts = np.zeros((11, 11, 2), np.uint32)
    for index, start in starts.items():
        firsts[index] = states[start]
    columns = [[rules.COUNTED.index(settle(end, dealer)) for dealer in OUTCOMES] for end in SETTLED]
    return dealing.dealer_steps(rules.hits_soft_17), steps, firsts, np.array(columns, np.uint8)


def _step(plans: dict[int, Strategy], position: tuple[int, Hand, str, int], card: int) -> Hashable:
    """The position after one more card. A position is a hand that waits for a card, and why."""
    upcard, held, why, may_split = position
    hand = add(held, card)
    if len(hand) == 1:
        return upcard, hand, why, may_split
    ended = min(max(total(hand), 16), 22), 2 if why == "double" else 1
    if why == "double" or upcard not in plans or hand not in plans[upcard].values:
        return ended  # also where the hand is bust, or cannot come out of this shoe
    if why == "dealt" and is_natural(hand):
        return "natural"
    if why != "split":
        action = plans[upcard].action(hand)
    elif may_split and card == held[0] != 1:
        action = "split"
    else:
        action = plans[upcard].action_after_split(held[0], hand)
    return {"stand": ended, "split": ("split", card), "surrender": action}.get(
        action, (upcard, hand, action, 0)
    )


def settle(end: Any, dealer: str) -> str:
    """The column for a hand that ended so, against the dealer's outcome."""
    if dealer == "blackjack":  # he peeked, so only the first bet was ever made
        return "net_0" if end == "natural" else "net_-1"
    if isinstance(end, str):
        return end
    held, bets = end
    result = -1 if held > 21 else 1 if dealer == "bust" else np.sign(held - int(dealer))
    return f"net_{bets * result}"


@kernel
def _play(
    key: Word,
    start: int,
    stop: int,
    fresh: np.ndarray,
    finite: int,
    outcomes: np.ndarray,
    dealer_steps: np.ndarray,
    steps: np.ndarray,
    firsts: np.ndarray,
    columns: np.ndarray,
    most_hands: int,
    tally: np.ndarray,
) -> None:
    """Each side is dealt five cards, and ignores those that it does not need.

    Neither cards that nobody sees nor the dealer's drawing first changes any chance, and it
    spares the processor from guessing what each side will do.
    """
    for first in range(start, stop, BLOCK):
        state, shoe = substream(key, first // BLOCK), fresh.copy()
        for _ in range(min(BLOCK, stop - first)):
            state, word = fair_word(state, outcomes[0])
            word, position = take(word, len(shoe))
            upcard = pull(shoe, len(shoe), position)
            dealer = dealer_steps[NO_CARDS + upcard]
            left, dealer = _deal(word, shoe, len(shoe) - finite, finite, dealer_steps, dealer, PER_WORD - 1)
            state, word = fair_word(state, outcomes[1])
            left, hand = _deal(word, shoe, left, finite, steps, firsts[upcard, 0, 0], PER_WORD)
            state, left, dealer = play_out(state, shoe, left, finite, dealer_steps, dealer, NO_CARDS)
            state, left, hand = play_out(state, shoe, left, finite, steps, hand, PLAYING)
            if hand < SPLITS:
                tally[upcard, columns[hand // STRIDE, dealer // STRIDE]] += 1
                continue
            pair, hands, played = (hand - SPLITS) // STRIDE + 1, 2, 0
            net = -1 if dealer == DEALER_NATURAL else 0
            while played < hands and dealer != DEALER_NATURAL:
                hand = firsts[upcard, pair, 1 if hands < most_hands else 0]
                state, left, hand = play_out(state, shoe, left, finite, steps, hand, PLAYING)
                if hand >= SPLITS:
                    hands += 1
                else:
                    net += columns[hand // STRIDE, dealer // STRIDE] - MOST_BETS
                    played += 1
            tally[upcard, net + MOST_BETS] += 1


@inline
def _deal(
    word: Word, shoe: np.ndarray, left: int, finite: int, steps: np.ndarray, hand: int, cards: int
) -> tuple[int, int]:
    for _ in range(cards):
        word, position = take(word, left)
        hand = steps[hand + pull(shoe, left, position)]
        left -= finite
    return left, hand
