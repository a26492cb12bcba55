"""The hero's chances against 1 to 9 random opponents, from his graph (see graphs.py).

n opponents who do not beat him are n edges with no card in common: a matching. Give an edge that
ties the weight y, and let M(y) be the weighted share of all n-matchings. Then M(0) is the chance
to win and M(1) the chance not to lose; and since y^k integrates to 1/(k + 1), the integral of M
from 0 to 1 is the equity. M has degree at most 9, so six Gauss-Lobatto points give it exactly.

Matchings are counted by adding one card at a time. Cards already added fall into pools that have
the same edges to all types still to come, so a state need only say how many of each pool are matched.
"""

from math import factorial, perm, sqrt

import numpy as np

from sim.compiled import inline, kernel
from sim.games.holdem.graphs import TYPES, edge

_INNER, _OUTER = sqrt(1 / 3 - 2 * sqrt(7) / 21), sqrt(1 / 3 + 2 * sqrt(7) / 21)
POINTS = (1 + np.array([-1, -_OUTER, -_INNER, _INNER, _OUTER, 1])) / 2
POINT_WEIGHTS = np.array([2, 14 - sqrt(7), 14 + sqrt(7), 14 + sqrt(7), 14 - sqrt(7), 2]) / 60
Y = len(POINTS)
EDGE_WEIGHTS = np.array([np.zeros(Y), POINTS, np.ones(Y)])  # for no edge, TIES and LOSES


def chances(graphs: np.ndarray, most: int) -> np.ndarray:
    """[graph, opponents − 1] is (win, tie, equity), for up to `most` opponents."""
    counts = np.zeros((len(graphs), most + 1, Y))
    _count(graphs, most, counts)
    cards = int(graphs[0, 1].sum())
    deals = [perm(cards, 2 * n) // (2**n * factorial(n)) for n in range(1, most + 1)]
    shares = counts[:, 1:] / np.array(deals, float)[:, None]
    equity = sum(shares[..., point] * weight for point, weight in enumerate(POINT_WEIGHTS))
    return np.stack([shares[..., 0], shares[..., -1] - shares[..., 0], np.asarray(equity)], axis=-1)


@kernel
def _count(graphs: np.ndarray, most: int, counts: np.ndarray) -> None:
    """A state is a number whose digit i, in base radix[i], is how many cards of pool i are matched."""
    pools, trial = np.empty((3, TYPES + 1), np.int64), np.empty((3, TYPES + 1), np.int64)
    for graph in range(len(graphs)):
        edges, cards = graphs[graph, 0], graphs[graph, 1]
        to_come = pooled = 0
        for kind in range(TYPES):
            to_come |= 3 * (cards[kind] > 0) << 2 * kind
        ways = np.ones((1, Y))
        while to_come:
            kind = _next_type(edges, cards, to_come, pools, pooled, trial, most)
            to_come &= ~(3 << 2 * kind)
            pools[EDGES, pooled], pools[CARDS, pooled] = edges[kind], cards[kind]
            merged = _merge_pools(pools, pooled + 1, to_come, trial)
            ways = _add_type(ways, kind, pools, pooled + 1, trial, merged, most)
            for pool in range(merged):
                pools[EDGES, pool], pools[CARDS, pool] = trial[EDGES, pool], trial[CARDS, pool]
            pooled = merged
        for matched in range(0, len(ways), 2):
            for y in range(Y):
                counts[graph, matched // 2, y] = ways[matched, y]


EDGES, CARDS, INTO = 0, 1, 2  # the rows of a list of pools


@inline
def _merge_pools(pools: np.ndarray, pooled: int, to_come: int, merged: np.ndarray) -> int:
    """Join pools with the same edges to the types `to_come`, noting where each went. Gives their number."""
    size = 0
    for pool in range(pooled):
        edges, into = pools[EDGES, pool] & to_come, 0
        while into < size and merged[EDGES, into] != edges:
            into += 1
        if into == size:
            merged[EDGES, into], merged[CARDS, into] = edges, 0
            size += 1
        merged[CARDS, into] += pools[CARDS, pool]
        pools[INTO, pool] = into
    return size


@inline
def _radix(pools: np.ndarray, pool: int, most: int) -> int:
    return min(pools[CARDS, pool], 2 * most) + 1


@inline
def _states(pools: np.ndarray, pooled: int, most: int) -> int:
    states = 1
    for pool in range(pooled):
        states *= _radix(pools, pool, most)
    return states


@inline
def _next_type(
    edges: np.ndarray, cards: np.ndarray, to_come: int, pools: np.ndarray, pooled: int, trial: np.ndarray, most: int
) -> int:
    """The type that leaves the fewest states once it is added."""
    best, fewest = 0, 1 << 62
    for kind in range(TYPES):
        if edge(to_come, kind):
            pools[EDGES, pooled], pools[CARDS, pooled] = edges[kind], cards[kind]
            states = _states(trial, _merge_pools(pools, pooled + 1, to_come & ~(3 << 2 * kind), trial), most)
            if states < fewest:
                best, fewest = kind, states
    return best


@inline
def _add_type(
    before: np.ndarray, kind: int, pools: np.ndarray, pooled: int, merged: np.ndarray, size: int, most: int
) -> np.ndarray:
    """The ways to reach each state of the `merged` pools, once the cards of the last pool are in."""
    own, old = pooled - 1, len(before)
    ways, after = np.zeros((old * _radix(pools, own, most), Y)), np.zeros((_states(merged, size, most), Y))
    # For each old state: its digits, their sum, and the merged state that it becomes.
    digits = np.zeros((old, pooled + 2), np.int64)
    strides = np.ones((2, pooled), np.int64)
    for pool in range(pooled):
        strides[0, pool], strides[1, pool] = _states(pools, pool, most), _states(merged, pools[INTO, pool], most)
    for state in range(old):
        for y in range(Y):
            ways[state, y] = before[state, y]
        carry = 1
        for pool in range(own if state else 0):
            digit = digits[state - 1, pool] + carry
            carry = 1 if digit == _radix(pools, pool, most) else 0
            digits[state, pool] = digit = 0 if carry else digit
            digits[state, -2] += digit
            digits[state, -1] += digit * strides[1, pool]

    for added in range(pools[CARDS, own]):
        # Downwards, so that the new card is not matched twice.
        for mine in range(min(added, 2 * most - 1), -1, -1):
            for state in range(old):
                matched, here = digits[state, -2] + mine, state + mine * old
                if matched & 1 or matched >= 2 * most or ways[here, Y - 1] == 0:
                    continue
                for pool in range(pooled):
                    free = added - mine if pool == own else pools[CARDS, pool] - digits[state, pool]
                    joined = edge(pools[EDGES, pool], kind)
                    if free and joined:
                        there = np.uint64(here + old + strides[0, pool])
                        for y in range(Y):
                            ways[there, y] += free * EDGE_WEIGHTS[joined, y] * ways[np.uint64(here), y]

    for mine in range(_radix(pools, own, most)):
        for state in range(old):
            if ways[state + mine * old, Y - 1]:
                for y in range(Y):
                    after[digits[state, -1] + mine * strides[1, own], y] += ways[state + mine * old, y]
    return after
