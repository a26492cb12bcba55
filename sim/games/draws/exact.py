"""Count the hands in which an event holds, in whole numbers.

The classes of cards are dealt one after another. Hands that agree in size and in every tally are
merged into one kind, which carries their number.
"""

from math import comb

import numpy as np
import polars as pl

from sim.games.draws.evaluation import holds
from sim.games.draws.rules import Rules
from sim.games.draws.tallies import Step, Tallies


def chances(rules: Rules) -> pl.DataFrame:
    """Of the events that are within the budget."""
    rows = [(size, name, hands / of) for size, name, hands, of in counted_hands(rules)]
    return pl.DataFrame(rows, {"cards": pl.Int64, "measure": pl.String, "exact": pl.Float64}, orient="row")


def counted_hands(rules: Rules) -> list[tuple[int, str, int, int]]:
    """Each hand size and event, the hands in which it and `given` hold, and those in which `given` does."""
    rows = []
    for name, event in rules.trees.items():
        tallies = Tallies(rules, rules.condition, event)
        if tallies.is_solvable:
            kept, hits = hands_with(tallies, rules.cards)
            rows += [(size, name, hits[size], kept[size]) for size in rules.cards]
    return rows


def hands_with(tallies: Tallies, sizes: tuple[int, ...]) -> list[dict[int, int]]:
    """By size, the hands where the first event holds; then those where the second does too, and so on."""
    kinds, ways = _kinds(tallies)
    counts = dict(zip(tallies.caps, kinds[1:], strict=True))
    chosen, found = np.ones(len(ways), bool), []
    for event in tallies.events:
        chosen &= holds(event, counts, len(ways))  # type: ignore[arg-type]
        by_size = np.zeros(tallies.most + 1, ways.dtype)
        np.add.at(by_size, kinds[0, chosen], ways[chosen])
        found.append(_filled_up(by_size.tolist(), tallies.deck.size - tallies.named, sizes))
    return found


def _filled_up(by_size: list[int], others: int, sizes: tuple[int, ...]) -> dict[int, int]:
    """The ways to make each size of hand from these, with the cards that no name counts."""
    fillings = [comb(others, cards) for cards in range(len(by_size))]
    return {size: sum(by_size[held] * fillings[size - held] for held in range(size + 1)) for size in sizes}


def _kinds(tallies: Tallies) -> tuple[np.ndarray, np.ndarray]:
    """A column for each kind of hand, with its size and then its tallies; and the hands of each kind."""
    reach = max((abs(end) for step in tallies.steps for end in (*step.lowest, *step.highest)), default=0)
    kinds = np.zeros((1 + len(tallies.caps), 1), np.int16 if reach < 2**15 else np.int64)
    ways = np.ones(1, object if tallies.is_wide else np.int64)
    for step in tallies.steps:
        kinds, ways = _dealt(kinds, ways, step, tallies.most)
        if tallies.can_merge(step):
            kinds, ways = _merged(kinds, ways, step)
    return kinds, ways


def _dealt(kinds: np.ndarray, ways: np.ndarray, step: Step, most: int) -> tuple[np.ndarray, np.ndarray]:
    """Every kind of hand with every number of the class's cards that it has room for."""
    grown, grown_ways = [], []
    for taken in range(min(step.cards, most) + 1):
        has_room = kinds[0] <= most - taken
        more = kinds.compress(has_room, axis=1)
        more[0] += taken
        for tally, weight, highest in zip(more[1:], step.weights, step.highest, strict=True):
            if weight:
                tally[:] = np.minimum(tally + np.int64(taken * weight), highest)
        grown.append(more)
        grown_ways.append(ways[has_room] * comb(step.cards, taken))
    return np.concatenate(grown, axis=1), np.concatenate(grown_ways)


def _merged(kinds: np.ndarray, ways: np.ndarray, step: Step) -> tuple[np.ndarray, np.ndarray]:
    keys = kinds[0].astype(np.int64)
    for tally, span in zip(kinds[1:], step.spans, strict=True):
        keys *= span
        keys += tally
    order = np.argsort(keys)
    keys = keys[order]
    firsts = np.flatnonzero(np.concatenate([[True], keys[1:] != keys[:-1]]))
    if len(firsts) == len(keys):
        return kinds, ways
    return kinds.take(order[firsts], axis=1), np.add.reduceat(ways[order], firsts)
