"""For a board and the hero's cards: the graph of holdings that do not beat him.

An unseen card matters only by its type: its rank, and whether it is in the board's flush suit. Two
types are joined by LOSES or TIES if holding one card of each loses to the hero or ties with him.
Types with the same edges are merged and the rest sorted, so that most spots come to a graph that
another spot has too.

A graph is an array with one row of edges for each type, two bits an edge, and an array of how
many cards each type has.
"""

from typing import NamedTuple

import numpy as np

from sim.core.cards import ALL_RANKS
from sim.core.compiled import inline, kernel, popcount
from sim.core.streams import mix
from sim.games.holdem import evaluator
from sim.games.holdem.evaluator import Tables

TYPES = 26  # 13 ranks outside the flush suit, then 13 in it
HOLDINGS = TYPES * TYPES  # a hero of types a ≤ b is holding a × TYPES + b
TIES, LOSES = 1, 2


class Bench(NamedTuple):
    """Working space, so that ten million graphs need no allocation."""

    values: np.ndarray  # [type, type] on the board at hand
    unseen: np.ndarray  # [type]
    edges: np.ndarray
    cards: np.ndarray
    kept: np.ndarray
    keys: np.ndarray
    sorted_edges: np.ndarray
    sorted_cards: np.ndarray


def bench() -> Bench:
    return Bench(np.zeros((TYPES, 32), np.int64), *np.zeros((7, TYPES), np.int64))


@inline
def edge(row: int, other: int) -> int:
    return row >> 2 * other & 3


@inline
def type_of(card: int, board: int) -> int:
    return (card & 15) + 13 * (popcount(board >> (card & 48) & ALL_RANKS) >= 3)


@kernel
def build(
    boards: np.ndarray,
    holdings: np.ndarray,
    unseen: np.ndarray,
    tables: Tables,
    bench: Bench,
    prints: np.ndarray,
    graphs: np.ndarray,
) -> None:
    """Fill in each spot's fingerprint, or 0 if it cannot be dealt; and its graph, if `graphs` has room."""
    for spot in range(len(boards)):
        if spot == 0 or boards[spot] != boards[spot - 1]:
            _set_board(boards[spot], unseen, tables, bench)
        first, second = divmod(holdings[spot], TYPES)
        if bench.unseen[first] < 1 or bench.unseen[second] < 1 + (first == second):
            continue
        size = _merge_twins(first, second, bench)
        _sort(size, bench)
        fingerprint = np.uint64(0)
        for kind in range(size):
            row = bench.sorted_edges[kind] | bench.sorted_cards[kind] << 2 * TYPES
            fingerprint = mix(fingerprint + np.uint64(row))
            if len(graphs):
                graphs[spot, 0, kind], graphs[spot, 1, kind] = (
                    bench.sorted_edges[kind],
                    bench.sorted_cards[kind],
                )
        prints[spot] = fingerprint | np.uint64(1)


@inline
def _set_board(board: int, unseen: np.ndarray, tables: Tables, bench: Bench) -> None:
    row, suited = evaluator.row_of(tables, board), board >> evaluator.flush_shift(board) & ALL_RANKS
    for kind in range(TYPES):
        bench.unseen[kind] = 0
        for other in range(TYPES):
            flush = tables.flushes[suited | (1 << kind | 1 << other) >> 13]
            bench.values[kind, other] = max(tables.rows[row, tables.pair[kind % 13, other % 13]], flush)
    for card in unseen:
        bench.unseen[type_of(card, board)] += 1 - (board >> card & 1)


@inline
def _merge_twins(first: int, second: int, bench: Bench) -> int:
    """Find each type's edges, and list in `kept` one type for each set of twins. Gives their number."""
    hero, edges, cards, kept = bench.values[first, second], bench.edges, bench.cards, bench.kept
    present = size = 0
    for kind in range(TYPES):
        cards[kind] = bench.unseen[kind] - (kind == first) - (kind == second)
        present |= 3 * (cards[kind] > 0) << 2 * kind
    for kind in range(TYPES):
        if not cards[kind]:
            continue
        row = 0
        for other in range(32):
            value = bench.values[kind, other]
            row |= (value <= hero) + (value < hero) << 2 * other
        edges[kind] = row
        for index in range(size):
            twin = kept[index]
            between = edge(row, twin)
            if (
                (row ^ edges[twin]) & present & ~(3 << 2 * kind | 3 << 2 * twin) == 0
                # A single card has no edge to its own type, so that edge cannot tell it apart.
                and (cards[kind] == 1 or edge(row, kind) == between)
                and (cards[twin] == 1 or edge(edges[twin], twin) == between)
            ):
                edges[twin] = edges[twin] & ~(3 << 2 * twin) | between << 2 * twin
                cards[twin] += cards[kind]
                present &= ~(3 << 2 * kind)
                break
        else:
            kept[size] = kind
            size += 1
    return size


@inline
def _sort(size: int, bench: Bench) -> None:
    """Renumber the kept types by how much a card of theirs is joined to, then by their cards."""
    edges, cards, kept, keys = bench.edges, bench.cards, bench.kept, bench.keys
    for index in range(size):
        kind = kept[index]
        if cards[kind] == 1:
            edges[kind] &= ~(3 << 2 * kind)
        degree = -edge(edges[kind], kind)
        for other in range(size):
            degree += cards[kept[other]] * edge(edges[kind], kept[other])
        key, place = (degree * 64 + cards[kind]) * 32 + kind, index
        while place and keys[place - 1] > key:
            keys[place] = keys[place - 1]
            place -= 1
        keys[place] = key
    for index in range(size):
        kind, row = keys[index] & 31, 0
        for other in range(size):
            row |= edge(edges[kind], keys[other] & 31) << 2 * other
        bench.sorted_edges[index], bench.sorted_cards[index] = row, cards[kind]


@kernel
def weigh(
    boards: np.ndarray,
    bounds: np.ndarray,
    weights: np.ndarray,
    graph_of: np.ndarray,
    chances: np.ndarray,
    combos: np.ndarray,
    tables: Tables,
    totals: np.ndarray,
) -> None:
    """Add up each combo's chances over all boards that leave its cards free.

    `chances[graph, opponents]` are win, tie and equity. `totals[combo, :, opponents]` gets the
    wins by strength, then ties, equity and the number of boards.
    """
    holding = np.empty((64, 64), np.int64)  # how many of the group's boards hold both cards
    cards = np.empty(5, np.int64)
    for group in range(len(weights)):
        holding.fill(0)
        for board in boards[bounds[group] : bounds[group + 1]]:
            for dealt in range(5):
                cards[dealt] = popcount((board & -board) - 1)
                board &= board - 1
                for earlier in range(dealt + 1):
                    holding[cards[earlier], cards[dealt]] += 1
        board, size = boards[bounds[group]], bounds[group + 1] - bounds[group]
        row, shift = evaluator.row_of(tables, board), evaluator.flush_shift(board)
        for combo in range(len(combos)):
            one, other = combos[combo, 0], combos[combo, 1]
            free = weights[group] * (size - holding[one, one] - holding[other, other] + holding[one, other])
            if not free:
                continue
            a, b = type_of(one, board), type_of(other, board)
            graph = graph_of[group, min(a, b) * TYPES + max(a, b)]
            strength = evaluator.value(tables, row, board, shift, one, other) >> evaluator.STRENGTH
            for opponents in range(chances.shape[1]):
                totals[combo, strength, opponents] += free * chances[graph, opponents, 0]
                totals[combo, -3, opponents] += free * chances[graph, opponents, 1]
                totals[combo, -2, opponents] += free * chances[graph, opponents, 2]
                totals[combo, -1, opponents] += free
