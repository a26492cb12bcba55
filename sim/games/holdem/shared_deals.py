"""Deal the board and the opponents once, and score every class of hand against that deal.

Each class is a lane, with one fixed pair of cards: its high card in suit 0, and its low card in
suit 0 if suited, else in suit 1. A lane sits out the deals that use its cards. The loops over
lanes have no branch and use narrow integers, so that they compile to vector instructions.
"""

import numpy as np

from sim.cards import ALL_RANKS, RANKS
from sim.compiled import inline, kernel, popcount
from sim.games.holdem import evaluator
from sim.games.holdem.decks import DECKS
from sim.games.holdem.evaluator import RANK_PAIRS, ROW, STRENGTH, Tables
from sim.games.holdem.rules import WINS, Rules
from sim.streams import BLOCK, Word, fair_word, substream, take, ways

LANES = 2 * ROW  # pairs and offsuit hands in the order of the evaluator's rows, then suited hands
COLUMNS = 1 + len(Rules.COUNTED)
SPLIT = len(WINS)  # results below this are wins; SPLIT − 1 + k is a pot shared with k opponents
NO_RESULT = 255
BATCH = 128  # deals between tallies, few enough for one-byte counters
PER_WORD = 9  # cards that one random word deals


def count(rules: Rules, opponents: int, key: Word, start: int, stop: int) -> np.ndarray:
    deck = DECKS[rules.deck]
    lanes = [_lane(hand) for hand in rules.row_hands]
    wanted = np.isin(np.arange(LANES), lanes)
    suits = np.zeros((2, LANES), np.uint16)  # each lane's ranks in suits 0 and 1
    for pair, (low, high) in enumerate(RANK_PAIRS):
        suits[:, pair] = 1 << high, 1 << low
        suits[0, ROW + pair] = 1 << high | 1 << low
    outcomes = ways([len(deck.cards) - dealt for dealt in range(5 + 2 * opponents)], PER_WORD)
    counts = np.zeros((COLUMNS, LANES), np.int64)
    cards = np.array(deck.cards, np.uint8)
    _deal(key, start, stop, cards, opponents, outcomes, evaluator.tables(deck), suits, wanted, counts)
    return counts.T[lanes]


def _lane(hand: str) -> int:
    return RANK_PAIRS.index((RANKS.index(hand[1]), RANKS.index(hand[0]))) + ROW * hand.endswith("s")


@kernel
def _deal(
    key: Word,
    start: int,
    stop: int,
    fresh: np.ndarray,
    opponents: int,
    outcomes: np.ndarray,
    tables: Tables,
    suits: np.ndarray,
    wanted: np.ndarray,
    counts: np.ndarray,
) -> None:
    deck, needed = np.empty(len(fresh), np.uint8), np.empty(LANES, np.uint16)
    values, results = np.empty(LANES, np.uint16), np.empty((BATCH, LANES), np.uint8)
    tally = np.empty(LANES, np.uint8)
    for first in range(start, stop, BLOCK):
        state, quota = substream(key, first // BLOCK), min(BLOCK, stop - first)
        for card in range(len(deck)):
            deck[card] = fresh[card]
        for lane in range(LANES):
            needed[lane] = quota * wanted[lane]
            counts[0, lane] += needed[lane]
        while _any(needed):
            most_tied = 0
            for deal in range(BATCH):
                state, used = shuffle(state, deck, 5 + 2 * opponents, outcomes)
                best, tied = _showdown(deck, opponents, tables, suits, values)
                _score(values, best, tied, used, suits, needed, results, deal)
                most_tied = max(most_tied, tied)
            for result in range(SPLIT + most_tied):
                _tally(results, result, tally, counts)


@inline
def _any(needed: np.ndarray) -> bool:
    some = 0
    for lane in range(LANES):
        some |= needed[lane]
    return some != 0


@inline
def shuffle(state: Word, deck: np.ndarray, cards: int, outcomes: np.ndarray) -> tuple[Word, int]:
    """Bring `cards` random cards to the front of the deck. Gives the new state, and their mask."""
    used, size = 0, len(deck)
    for batch in range(len(outcomes)):
        state, word = fair_word(state, outcomes[batch])
        for dealt in range(batch * PER_WORD, min(cards, (batch + 1) * PER_WORD)):
            word, drawn = take(word, size - dealt)
            here = np.uint64(dealt)
            card = deck[here + drawn]
            deck[here + drawn], deck[here] = deck[here], card
            used |= 1 << card
    return state, used


@inline
def _showdown(
    deck: np.ndarray, opponents: int, tables: Tables, suits: np.ndarray, values: np.ndarray
) -> tuple[int, int]:
    """Fill in each lane's value. Gives the best opponent's, and how many opponents have it."""
    board = row = 0
    for dealt in range(5):
        board |= 1 << deck[dealt]
        row = evaluator.step(tables, row, deck[dealt])
    shift = evaluator.flush_shift(board)
    best = tied = 0
    for seat in range(opponents):
        first = np.uint64(5 + 2 * seat)
        held = evaluator.value(tables, row, board, shift, deck[first], deck[first + np.uint64(1)])
        tied = (0 if held > best else tied) + (held >= best)
        best = max(best, held)

    suited = board >> shift & ALL_RANKS
    on_board = tables.flushes[suited]
    for pair in range(ROW):
        values[pair] = values[ROW + pair] = max(tables.rows[np.uint64(row), pair], on_board)
    # A lane adds two cards to suit 0, one to suit 1 and none to the others: one deal in ten.
    if popcount(suited) - shift // 16 >= 3 and shift < 32:
        for lane in range(ROW if popcount(suited) == 3 else 0, LANES):
            lane = np.uint64(lane)
            values[lane] = max(values[lane], tables.flushes[np.uint64(suited | suits[shift >> 4, lane])])
    return best, tied


@inline
def _score(
    values: np.ndarray,
    best: int,
    tied: int,
    used: int,
    suits: np.ndarray,
    needed: np.ndarray,
    results: np.ndarray,
    deal: int,
) -> None:
    u16 = np.uint16  # numba widens every sum and product, so narrow them again
    to_beat, split, used_0, used_1 = u16(best), u16(SPLIT - 1 + tied), u16(used), u16(used >> 16)
    for lane in range(LANES):
        plays = (u16(suits[0, lane] & used_0 | suits[1, lane] & used_1) == 0) & (needed[lane] != 0)
        needed[lane] -= plays
        result = u16(values[lane] >> STRENGTH) if values[lane] > to_beat else split
        results[np.uint64(deal), lane] = result if plays & (values[lane] >= to_beat) else u16(NO_RESULT)


@inline
def _tally(results: np.ndarray, result: int, tally: np.ndarray, counts: np.ndarray) -> None:
    sought = np.uint8(result)
    for lane in range(LANES):
        tally[lane] = 0
    for deal in range(BATCH):
        for lane in range(LANES):
            tally[lane] += results[deal, lane] == sought
    for lane in range(LANES):
        counts[1 + result, lane] += tally[lane]
