"""The hero's chances against 1 to 9 random opponents, from his graph (see graphs.py).

n opponents who do not beat him are n edges with no card in common: a matching. Give an edge that
ties the weight y, and let M(y) be the weighted share of all n-matchings. Then M(0) is the chance
to win and M(1) the chance not to lose; and since y^k integrates to 1/(k + 1), the integral of M
from 0 to 1 is the equity. M has degree at most 9, so six Gauss-Lobatto points give it exactly.

Matchings are counted by adding one type at a time. Cards already added fall into pools that have
the same edges to all types still to come, so a state need only say how many of each pool are matched.
"""

from math import factorial, perm, sqrt
from typing import NamedTuple

import numpy as np

from sim.core.compiled import inline, kernel
from sim.games.holdem.graphs import TYPES, edge

_INNER, _OUTER = sqrt(1 / 3 - 2 * sqrt(7) / 21), sqrt(1 / 3 + 2 * sqrt(7) / 21)
POINTS = (1 + np.array([-1, -_OUTER, -_INNER, _INNER, _OUTER, 1])) / 2
POINT_WEIGHTS = np.array([2, 14 - sqrt(7), 14 + sqrt(7), 14 + sqrt(7), 14 - sqrt(7), 2]) / 60
Y = len(POINTS)
EDGE_WEIGHTS = np.array([np.zeros(Y), POINTS, np.ones(Y)])  # for no edge, TIES and LOSES
POWERS = np.cumprod([np.ones((3, Y)), *[EDGE_WEIGHTS] * 9], axis=0).swapaxes(0, 1).copy()  # [edge, power, y]
# The columns of a list of pools. A state's code is a number whose digit for each pool, worth
# STRIDE, is how many of its cards are matched. Its bits hold the same digits, each at SHIFT, to be
# read without dividing. INTO is the pool that this one joins once the next type is in.
EDGES, CARDS, STRIDE, SHIFT, INTO = range(5)
PAIRS = 56  # where a state's bits hold its number of edges
u64 = np.uint64  # an unsigned index spares numba's test for a negative one


class States(NamedTuple):
    """Three lists of the states that can be reached, which are few of all codes."""

    sizes: np.ndarray  # [list]
    keys: np.ndarray  # [list, place] is (code, bits)
    ways: np.ndarray  # [list, place, y]
    places: np.ndarray  # [list, code]; never cleared, so believed only if `keys` agrees


def chances(graphs: np.ndarray, most: int) -> np.ndarray:
    """[graph, opponents − 1] is (win, tie, equity), for up to `most` opponents."""
    orders, pools = np.full((len(graphs), TYPES), -1), np.zeros((2, TYPES + 1, 5), np.int64)
    room = _choose_orders(graphs, most, pools, orders)
    keys, places = np.zeros((3, room, 2), np.int64), np.zeros((3, room), np.uint32)
    counts = np.zeros((len(graphs), most + 1, Y))
    _count(
        graphs,
        most,
        pools,
        orders,
        States(np.zeros(3, np.int64), keys, np.zeros((3, room, Y)), places),
        counts,
    )
    cards = int(graphs[0, 1].sum())
    deals = [perm(cards, 2 * n) // (2**n * factorial(n)) for n in range(1, most + 1)]
    shares = counts[:, 1:] / np.array(deals, float)[:, None]
    equity = sum(shares[..., point] * weight for point, weight in enumerate(POINT_WEIGHTS))
    return np.stack([shares[..., 0], shares[..., -1] - shares[..., 0], np.asarray(equity)], axis=-1)


@kernel
def _choose_orders(graphs: np.ndarray, most: int, both: np.ndarray, orders: np.ndarray) -> int:
    """Always take next the type that leaves the fewest codes. Gives the most codes that any step has."""
    room, pools, merged = 1, both[0], both[1]
    for graph in range(len(graphs)):
        to_come, pooled, step = _all_types(graphs[graph]), 0, 0
        while to_come:
            fewest = 1 << 62
            for kind in range(TYPES):
                if edge(to_come, kind):
                    codes = _merge_pools(graphs[graph], kind, to_come, pools, pooled, merged, most)[1]
                    if codes < fewest:
                        orders[graph, step], fewest = kind, codes
            kind, room, step = orders[graph, step], max(room, fewest), step + 1
            pooled = _merge_pools(graphs[graph], kind, to_come, pools, pooled, merged, most)[0]
            pools, merged, to_come = merged, pools, to_come & ~(3 << 2 * kind)
    return room


@kernel
def _count(
    graphs: np.ndarray, most: int, both: np.ndarray, orders: np.ndarray, states: States, counts: np.ndarray
) -> None:
    pools, merged = both[0], both[1]
    for graph in range(len(graphs)):
        to_come, pooled, latest = _all_types(graphs[graph]), 0, u64(0)
        states.sizes[latest] = 0
        states.ways[latest, _place(states, latest, 0, 0)] = 1
        for kind in orders[graph]:
            if kind >= 0:
                size = _merge_pools(graphs[graph], kind, to_come, pools, pooled, merged, most)[0]
                latest = _add_type(states, latest, kind, pools, pooled, merged, most)
                pools, merged, pooled, to_come = merged, pools, size, to_come & ~(3 << 2 * kind)
        for place in range(states.sizes[latest]):
            for y in range(Y):
                counts[graph, states.keys[latest, place, 1] >> PAIRS, y] = states.ways[latest, place, y]


@inline
def _all_types(graph: np.ndarray) -> int:
    types = 0
    for kind in range(TYPES):
        types |= 3 * (graph[1, kind] > 0) << 2 * kind
    return types


@inline
def _merge_pools(
    graph: np.ndarray, kind: int, to_come: int, pools: np.ndarray, pooled: int, merged: np.ndarray, most: int
) -> tuple[int, int]:
    """List a type after the pools, then join those with the same edges to the other types `to_come`.

    Gives the number of merged pools, and of their codes.
    """
    pools[pooled, EDGES], pools[pooled, CARDS] = graph[0, kind], graph[1, kind]
    size = 0
    for pool in range(pooled + 1):
        edges, into = pools[pool, EDGES] & to_come & ~(3 << 2 * kind), 0
        while into < size and merged[into, EDGES] != edges:
            into += 1
        if into == size:
            merged[into, EDGES], merged[into, CARDS], size = edges, 0, size + 1
        merged[into, CARDS] += pools[pool, CARDS]
        pools[pool, INTO] = into
    codes, shift = 1, 0
    for pool in range(size):
        merged[pool, STRIDE], merged[pool, SHIFT] = codes, shift
        codes, shift = codes * (min(merged[pool, CARDS], 2 * most) + 1), shift + merged[pool, CARDS]
    return size, codes


@inline
def _add_type(
    states: States, layer: u64, kind: int, pools: np.ndarray, pooled: int, merged: np.ndarray, most: int
) -> u64:
    """Add the type that is listed after the pools. Gives the list that has the merged pools' states.

    `layer` has the states in which just `matched` of the new cards are matched to older ones.
    """
    spare, result = u64((layer + u64(1)) % u64(3)), u64((layer + u64(2)) % u64(3))
    states.sizes[result] = 0
    cards, choices = pools[pooled, CARDS], 1.0
    for matched in range(cards + 1):
        _settle(states, layer, result, matched, choices, kind, pools, pooled, merged, most)
        states.sizes[spare] = 0
        for pool in range(pooled if matched < cards else 0):
            _match_one(states, layer, spare, pools[pool], edge(pools[pool, EDGES], kind), most)
        layer, spare, choices = spare, layer, choices * (cards - matched) / (matched + 1)
    return result


@inline
def _match_one(states: States, source: u64, target: u64, pool: np.ndarray, joined: int, most: int) -> None:
    """Match one new card to each free card of a pool."""
    cards, stride, shift = pool[CARDS], pool[STRIDE], pool[SHIFT]
    for place in range(u64(states.sizes[source] if joined else 0)):
        code, bits = states.keys[source, place, 0], states.keys[source, place, 1]
        free = cards - (bits >> shift & (1 << cards) - 1)
        if free and bits >> PAIRS < most:
            there = _place(states, target, code + stride, bits + (1 << shift) + (1 << PAIRS))
            for y in range(Y):
                states.ways[target, there, y] += (
                    free * EDGE_WEIGHTS[u64(joined), y] * states.ways[source, place, y]
                )


@inline
def _settle(
    states: States,
    source: u64,
    target: u64,
    matched: int,
    choices: float,
    kind: int,
    pools: np.ndarray,
    pooled: int,
    merged: np.ndarray,
    most: int,
) -> None:
    """Move a layer into the merged pools, once for each number of edges among the other new cards."""
    own, joined = pools[pooled], u64(edge(pools[pooled, EDGES], kind))
    stride, shift = merged[own[INTO], STRIDE], merged[own[INTO], SHIFT]
    for place in range(u64(states.sizes[source])):
        old = states.keys[source, place, 1]
        code, bits = matched * stride, (matched << shift) + (old >> PAIRS << PAIRS)
        for pool in range(u64(pooled)):
            digit = old >> pools[pool, SHIFT] & (1 << pools[pool, CARDS]) - 1
            into = u64(pools[pool, INTO])
            code, bits = code + digit * merged[into, STRIDE], bits + (digit << merged[into, SHIFT])
        there = _place(states, target, code, bits)
        for y in range(Y):
            states.ways[target, there, y] += choices * states.ways[source, place, y]
        free, ways = own[CARDS] - matched, choices
        for pairs in range(1, min(free // 2 if joined else 0, most - (old >> PAIRS)) + 1):
            ways, free = ways * (free * (free - 1) // 2) / pairs, free - 2
            there = _place(
                states, target, code + 2 * pairs * stride, bits + (2 * pairs << shift) + (pairs << PAIRS)
            )
            for y in range(Y):
                states.ways[target, there, y] += (
                    ways * POWERS[joined, u64(pairs), y] * states.ways[source, place, y]
                )


@inline
def _place(states: States, which: u64, code: int, bits: int) -> u64:
    """Where a state is in a list. If it is new, it is added with no ways."""
    place = u64(states.places[which, u64(code)])
    if place >= u64(states.sizes[which]) or states.keys[which, place, 0] != code:
        place = u64(states.sizes[which])
        states.sizes[which] += 1
        states.places[which, u64(code)] = place
        states.keys[which, place, 0], states.keys[which, place, 1] = code, bits
        for y in range(Y):
            states.ways[which, place, y] = 0
    return place
