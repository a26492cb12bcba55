"""Count hands from several decks and with jokers, class by class.

Hands are split by their number of jokers. The other cards, the naturals, are then counted by size.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import product
from math import comb, prod

import numpy as np

from sim.games.patterns.hands import CATEGORIES, Shape, best_of, gaps, made_by, with_rank
from sim.games.patterns.polynomials import held, join, piles, shifted, total
from sim.games.patterns.rules import Rules

Counts = dict[str, np.ndarray]  # for each measure, the hands of each size
ByShape = dict[Shape, np.ndarray]
# Five cards of one rank, jokers included, beat all else. So where the best hand is sought, there may
# as well be two ranks from the start, which leaves fewer shapes to follow.
TWO_RANKS = (1, 1)


def hands_with(rules: Rules, most: int) -> Counts:
    """For each pattern, how many hands of 5 to `most` cards contain it."""
    shapes = _by_shape(rules.decks, most, (0, 0))
    hands = _over_jokers(
        rules, [_containing(rules, shapes, jokers, most) for jokers in range(rules.jokers + 1)]
    )
    return hands | {f"plain_{name}": hands[name] - hands["straight_flush"] for name in ("straight", "flush")}


def hands_by_best(rules: Rules, most: int) -> Counts:
    """For each category, how many hands of 5 to `most` cards have it as their best."""
    shapes = _by_shape(rules.decks, most, TWO_RANKS)
    hands = _over_jokers(rules, [_best(rules, shapes, jokers, most) for jokers in range(rules.jokers + 1)])
    return {f"best_{name}": counts for name, counts in hands.items()}


def _over_jokers(rules: Rules, naturals: list[Counts]) -> Counts:
    choices = [comb(rules.jokers, jokers) for jokers in range(rules.jokers + 1)]
    return {
        name: np.dot(choices, [shifted(each[name], jokers) for jokers, each in enumerate(naturals)])
        for name in naturals[0]
    }


def _by_shape(decks: int, most: int, start: Shape) -> ByShape:
    one_rank = [
        held(4 * decks, most, range(cards, cards + 1 if cards < 5 else most + 1)) for cards in range(6)
    ]
    hands = {start: held(0, most)}
    for _ in range(13):
        grown: ByShape = defaultdict(lambda: np.zeros(most + 1, object))
        for (shape, ways), cards in product(hands.items(), range(6)):
            grown[with_rank(shape, cards)] += join(ways, one_rank[cards])
        hands = dict(grown)
    return hands


def _containing(rules: Rules, shapes: ByShape, jokers: int, most: int) -> Counts:
    every = total(shapes.values(), most)
    hands = {name: np.zeros_like(every) for name in CATEGORIES[1:]}
    for shape, ways in shapes.items():
        for name in made_by(shape, jokers):
            hands[name] += ways

    def runless(copies: int) -> np.ndarray:
        """Hands with no run, from thirteen ranks with so many cards of each."""
        some = held(copies, most, range(1, most + 1))
        return total(
            (sets * piles(some, ranks) for ranks, sets in _runless_sets(rules, jokers).items()), most
        )

    hands["straight"] = every - runless(4 * rules.decks)
    hands["flush"] = every - piles(held(13 * rules.decks, most, range(5 - jokers)), 4)
    hands["straight_flush"] = every - piles(runless(rules.decks), 4)
    return hands


def _runless_sets(rules: Rules, jokers: int) -> Counter[int]:
    """How many sets of each number of ranks these jokers cannot make a straight."""
    return Counter(ranks.bit_count() for ranks, gap in enumerate(gaps(rules.runs)) if gap > jokers)


def _best(rules: Rules, shapes: ByShape, jokers: int, most: int) -> Counts:
    """A shape settles the best hand, unless suits or runs make a better one; so peel those off in turn."""
    from sim.games.patterns.straight_flushes import hands_without  # brings scipy.sparse along

    hands = {name: np.zeros(most + 1, object) for name in CATEGORIES}
    no_straight_flush = hands_without(rules, jokers, most, TWO_RANKS) if jokers < 4 else {}
    flushless, runless = _flushless(rules.decks, jokers, most), _runless_sets(rules, jokers)
    for shape, ways in shapes.items():
        best = best_of(made_by(shape, jokers))
        lacking = {
            "straight_flush": no_straight_flush.get(shape, 0 * ways),
            "flush": total((comb(13, ranks) * each for ranks, each in flushless[shape].items()), most),
            "straight": total((runless[ranks] * each for ranks, each in flushless[shape].items()), most),
        }
        for name, without in lacking.items():
            if CATEGORIES.index(name) > CATEGORIES.index(best):
                hands[name] += ways - without
                ways = without
        hands[best] += ways
    return hands


def _flushless(decks: int, jokers: int, most: int) -> defaultdict[Shape, dict[int, np.ndarray]]:
    """[shape][n]: the hands with no flush that hold each of n given ranks, and no other."""
    found: defaultdict[Shape, dict[int, np.ndarray]] = defaultdict(dict)
    hands: Counter[tuple[Shape, tuple[int, ...]]] = Counter({(TWO_RANKS, (0, 0, 0, 0)): 1})
    for ranks in range(1, 14):
        grown: Counter[tuple[Shape, tuple[int, ...]]] = Counter()
        for (shape, suits), ways in hands.items():
            for after, cards, choices in _with_one_rank(suits, decks, 4 - jokers):
                if sum(after) <= most:
                    grown[with_rank(shape, cards), after] += ways * choices
        hands = grown
        for (shape, suits), ways in hands.items():
            found[shape].setdefault(ranks, np.zeros(most + 1, object))[sum(suits)] += ways
    return found


@cache
def _with_one_rank(
    suits: tuple[int, ...], decks: int, longest: int
) -> list[tuple[tuple[int, ...], int, int]]:
    """Each way to add cards of one rank: the suits' new lengths, the cards, and the choices of them."""

    def ways() -> Iterator[tuple[tuple[int, ...], int, int]]:
        for taken in product(*(range(min(decks, longest - length) + 1) for length in suits)):
            after = tuple(sorted(map(sum, zip(suits, taken, strict=True))))
            yield after, sum(taken), prod(comb(decks, cards) for cards in taken)

    # With four of a kind, neither a flush nor a straight matters.
    return [way for way in ways() if 0 < way[1] < longest]
