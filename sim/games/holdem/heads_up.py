"""Exact values of one weighted range against another, with any board and dead cards.

On each board, both players' combos are sorted by value. One sweep upward keeps the weight of the
opponent's combos passed so far: in all, and for each card. What a combo beats is that weight, less
the weight that needs one of its own two cards. So a board costs n steps, not n².

Weights are whole numbers during the sweep, so that these differences lose nothing to rounding, and
what cannot happen has a weight of exactly 0.
"""

from dataclasses import dataclass
from itertools import pairwise, permutations
from math import comb
from typing import NamedTuple

import numpy as np

from sim.cards import ALL_RANKS
from sim.compiled import inline, kernel, popcount
from sim.games.holdem import evaluator
from sim.games.holdem.decks import CATEGORIES, Combo, Deck
from sim.games.holdem.evaluator import STRENGTH, Tables

Weights = dict[Combo, float]  # each above 0, and at most 1
WHOLE = 10**15  # keeps fifteen decimals of a weight, and 1,326 weights still fit in 63 bits
TIES, DEALS = len(CATEGORIES), len(CATEGORIES) + 1  # the columns after the wins by strength
# A listed combo is one number: its value, its place in its range, and its two cards in a byte each.
VALUE, PLACE = 32, 16
BOARD_PLACE = 22  # bits that hold a board's place among at most 2,598,960
_CARDS = np.arange(64)


@dataclass(frozen=True)
class Totals:
    """The weight of one player's deals. A deal is a board and two combos, and weighs their product."""

    combos: list[Combo]  # those of his range that hold no known card
    wins_by_strength: np.ndarray  # [combo, place in `Deck.categories`]
    ties: np.ndarray  # [combo]
    deals: np.ndarray  # [combo]
    by_next_card: np.ndarray | None  # [card, combo] is (wins, ties, deals); all cards add up to the whole

    @property
    def wins(self) -> np.ndarray:
        return self.wins_by_strength.sum(axis=1)


def sweep(
    deck: Deck, board: int, dead: int, first: Weights, second: Weights, by_next_card: bool = False
) -> tuple[Totals, Totals]:
    """Both players' totals. `board` and `dead` are masks."""
    return (
        against(deck, board, dead, first, second, by_next_card),
        against(deck, board, dead, second, first, by_next_card),
    )


def against(
    deck: Deck,
    board: int,
    dead: int,
    hero: Weights,
    opponent: Weights,
    by_next_card: bool = False,
    piece: int = 0,
    pieces: int = 1,
) -> Totals:
    """The hero's totals alone. Those of all pieces add up to the whole."""
    unseen = {card for card in deck.cards if not (board | dead) >> card & 1}
    hero, opponent = _live(hero, unseen), _live(opponent, unseen)
    weights, unit = _whole_weights(opponent)
    alike = _alike_suits(board, dead, weights)
    renamings = _renamings(alike)
    heroes, images = _with_images(_cards(hero), renamings)

    tables = evaluator.tables(deck)
    never_dealt = set.intersection(*map(set, opponent)) if opponent else set()
    boards, repeats = distinct_boards(runouts(board, sorted(unseen - never_dealt)), alike)
    order = np.array_split(_alike_together(boards, tables), pieces)[piece]
    totals = np.zeros((len(heroes), DEALS + 1))
    by_card = np.zeros((64 * by_next_card, len(heroes), 3))
    players = _listed(heroes), _listed(_cards(opponent))
    _sweep(boards[order], repeats[order], board, *players, weights.ravel(), tables, totals, by_card)

    # A board stood for all its renamings, so each combo gets the mean over its own.
    scale = np.array(list(hero.values()))[:, None] * unit
    totals = totals[images].mean(axis=0) * scale
    by_next = None
    if by_next_card:
        renamed = (by_card[np.ix_(cards, combos)] for cards, combos in zip(renamings, images, strict=True))
        by_next = sum(renamed) / len(renamings) * scale / max(5 - board.bit_count(), 1)
    return Totals(list(hero), totals[:, :TIES], totals[:, TIES], totals[:, DEALS], by_next)


def runouts(board: int, unseen: list[int]) -> np.ndarray:
    """The mask of every complete board."""
    boards = np.array([board])
    for dealt in range(5 - board.bit_count()):
        # In this order, the boards that use only the first i cards are the first C(i, dealt).
        boards = np.concatenate([boards[: comb(i, dealt)] | 1 << card for i, card in enumerate(unseen)])
    return boards


def distinct_boards(boards: np.ndarray, alike: list[list[int]]) -> tuple[np.ndarray, np.ndarray]:
    """One of each set of boards that differ only by renaming alike suits, and the size of its set."""
    for suits in alike:
        for suit, following in pairwise(suits):
            boards = boards[_ranks(boards, suit) >= _ranks(boards, following)]
    repeats = np.ones(len(boards))
    for suits in alike:
        for place in range(1, len(suits)):  # builds up the number of ways to order the suits' ranks
            equal = sum(_ranks(boards, suit) == _ranks(boards, suits[place]) for suit in suits[:place])
            repeats = repeats * (place + 1) / (equal + 1)
    return boards, repeats


def _ranks(cards: np.ndarray, suit: int) -> np.ndarray:
    return cards >> 16 * suit & ALL_RANKS


def _live(weights: Weights, unseen: set[int]) -> Weights:
    return {combo: weight for combo, weight in weights.items() if unseen.issuperset(combo)}


def _cards(weights: Weights) -> np.ndarray:
    return np.array(list(weights), np.int64).reshape(-1, 2)


def _listed(cards: np.ndarray) -> np.ndarray:
    return np.arange(len(cards)) << PLACE | cards[:, 0] << 8 | cards[:, 1]


def _whole_weights(weights: Weights) -> tuple[np.ndarray, float]:
    """[card, card] is a combo's weight in whole units, as few as can be; and what a unit weighs."""
    whole = np.rint(np.array(list(weights.values())) * WHOLE).astype(np.int64)
    unit = max(int(np.gcd.reduce(whole)), 1)
    table, (one, other) = np.zeros((64, 64), np.int64), _cards(weights).T
    table[one, other] = table[other, one] = whole // unit
    return table, unit / WHOLE


def _alike_suits(board: int, dead: int, weights: np.ndarray) -> list[list[int]]:
    """The suits, in sets that neither the known cards nor the opponent's weights tell apart."""
    places = (board >> _CARDS & 1) + 2 * (dead >> _CARDS & 1)

    def can_swap(one: int, other: int) -> bool:
        suits = list(range(4))
        suits[one], suits[other] = other, one
        cards = _renaming(suits)
        return np.array_equal(places[cards], places) and np.array_equal(weights[cards][:, cards], weights)

    sets: dict[int, list[int]] = {}
    for suit in range(4):
        first = next((first for first in sets if can_swap(first, suit)), suit)
        sets.setdefault(first, []).append(suit)
    return list(sets.values())


def _renaming(suits: list[int] | tuple[int, ...]) -> np.ndarray:
    """What each card becomes when suit s becomes `suits[s]`."""
    return 16 * np.array(suits)[_CARDS // 16] + _CARDS % 16


def _renamings(alike: list[list[int]]) -> np.ndarray:
    """[renaming, card], for every way to rename suits within their sets."""
    orders = permutations(range(4))
    return np.array(
        [_renaming(new) for new in orders if all(new[s] in suits for suits in alike for s in suits)]
    )


def _with_images(cards: np.ndarray, renamings: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Every combo that a renaming makes of these, and [renaming, combo] is its place among them."""
    one, other = renamings[:, cards[:, 0]], renamings[:, cards[:, 1]]
    codes, places = np.unique(64 * np.minimum(one, other) + np.maximum(one, other), return_inverse=True)
    return np.stack(np.divmod(codes, 64), axis=1), places.reshape(one.shape)


def _alike_together(boards: np.ndarray, tables: Tables) -> np.ndarray:
    """An order in which boards that value all combos alike are neighbours, and so share one sorting."""
    keys = np.empty_like(boards)
    _fill_keys(boards, tables, keys)
    keys.sort()
    return keys & (1 << BOARD_PLACE) - 1


@kernel
def _fill_keys(boards: np.ndarray, tables: Tables, keys: np.ndarray) -> None:
    for place in range(len(boards)):
        keys[place] = likeness(tables, boards[place]) << BOARD_PLACE | place


@inline
def likeness(tables: Tables, board: int) -> int:
    """All that a value needs of a board: its ranks, and its cards of a suit that it holds three times."""
    shift = evaluator.flush_shift(board)
    suited = board >> shift & ALL_RANKS
    return evaluator.row_of(tables, board) << 19 | (shift << 13 | suited) * (popcount(suited) >= 3)


class Running(NamedTuple):
    """What a sweep keeps for one board."""

    passed: np.ndarray  # [card] is the weight of the opponent's combos so far that hold it
    beaten: np.ndarray  # [hero's sorted combo] is the weight that it beats
    not_above: np.ndarray  # likewise, beats or ties


@kernel
def _sweep(
    boards: np.ndarray,
    repeats: np.ndarray,
    known: int,
    heroes: np.ndarray,
    opponents: np.ndarray,
    weights: np.ndarray,
    tables: Tables,
    totals: np.ndarray,
    by_card: np.ndarray,
) -> None:
    """Add each board to `totals[hero]`, and to `by_card[card, hero]` if that has room."""
    running = Running(
        np.empty(64, np.int64), np.empty(len(heroes), np.int64), np.empty(len(heroes), np.int64)
    )
    spare, starts = np.empty(len(heroes) + len(opponents), np.int64), np.empty(257, np.int64)
    sorted_for = -1
    for index in range(len(boards)):
        board, times = boards[index], repeats[index]
        if likeness(tables, board) != sorted_for:
            sorted_for = likeness(tables, board)
            sort_by_value(heroes, board, tables, spare, starts)
            sort_by_value(opponents, board, tables, spare, starts)
        passed = _pass_upward(heroes, opponents, weights, board, running)
        for place in range(len(heroes)):
            hero = heroes[place]
            # His own combo was taken off once for each of its cards, so it is put back once.
            own, count = _weight(hero, weights), times * is_live(hero, board)
            wins = count * running.beaten[place]
            ties = count * (running.not_above[place] + own - running.beaten[place])
            deals = count * (_apart_from(hero, passed, running.passed) + own)
            combo = hero >> PLACE & 0xFFFF
            totals[combo, hero >> VALUE + STRENGTH & 15] += wins
            totals[combo, TIES] += ties
            totals[combo, DEALS] += deals
            to_come = board & ~known if len(by_card) else 0
            while to_come:
                card = popcount((to_come & -to_come) - 1)
                by_card[card, combo, 0] += wins
                by_card[card, combo, 1] += ties
                by_card[card, combo, 2] += deals
                to_come &= to_come - 1


@inline
def _pass_upward(
    heroes: np.ndarray, opponents: np.ndarray, weights: np.ndarray, board: int, running: Running
) -> int:
    """Fill in `running`, taking the heroes of one value at a time. Gives the opponent's whole weight."""
    for card in range(64):
        running.passed[card] = 0
    passed = opponent = first = 0
    while first < len(heroes):
        value, stop = heroes[first] >> VALUE, first
        opponent, passed = _pass_below(value, opponents, opponent, passed, weights, board, running.passed)
        while stop < len(heroes) and heroes[np.uint64(stop)] >> VALUE == value:
            running.beaten[np.uint64(stop)] = _apart_from(heroes[np.uint64(stop)], passed, running.passed)
            stop += 1
        opponent, passed = _pass_below(value + 1, opponents, opponent, passed, weights, board, running.passed)
        for place in range(np.uint64(first), np.uint64(stop)):
            running.not_above[place] = _apart_from(heroes[place], passed, running.passed)
        first = stop
    return _pass_below(1 << 16, opponents, opponent, passed, weights, board, running.passed)[1]


@inline
def _pass_below(
    value: int,
    combos: np.ndarray,
    place: int,
    passed: int,
    weights: np.ndarray,
    board: int,
    by_card: np.ndarray,
) -> tuple[int, int]:
    """Pass the combos from `place` on that are worth less than `value`. Gives the new place and weight."""
    while place < len(combos) and combos[np.uint64(place)] >> VALUE < value:
        combo = combos[np.uint64(place)]
        weight = _weight(combo, weights) * is_live(combo, board)
        by_card[combo >> 8 & 63] += weight
        by_card[combo & 63] += weight
        place, passed = place + 1, passed + weight
    return place, passed


@inline
def _apart_from(combo: int, passed: int, by_card: np.ndarray) -> int:
    return passed - by_card[combo >> 8 & 63] - by_card[combo & 63]


@inline
def _weight(combo: int, weights: np.ndarray) -> int:
    return weights[64 * (combo >> 8 & 63) + (combo & 63)]


@inline
def is_live(combo: int, board: int) -> int:
    return ~(board >> (combo >> 8 & 63) | board >> (combo & 63)) & 1


@inline
def sort_by_value(
    combos: np.ndarray, board: int, tables: Tables, spare: np.ndarray, starts: np.ndarray
) -> None:
    """Give listed combos their values on a board, and sort them in place, a byte of the value at a time."""
    row, shift = evaluator.row_of(tables, board), evaluator.flush_shift(board)
    for place in range(len(combos)):
        combo = combos[place] & (1 << VALUE) - 1
        value = evaluator.value(tables, row, board, shift, combo >> 8 & 63, combo & 63)
        combos[place] = np.int64(value) << VALUE | combo
    for byte in range(VALUE, VALUE + 16, 8):
        for digit in range(257):
            starts[digit] = 0
        for place in range(len(combos)):
            spare[place] = combos[place]
            starts[(combos[place] >> byte & 255) + 1] += 1
        for digit in range(256):
            starts[digit + 1] += starts[digit]
        for place in range(len(combos)):
            digit = spare[place] >> byte & 255
            combos[np.uint64(starts[digit])] = spare[place]
            starts[digit] += 1
