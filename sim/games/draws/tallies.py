"""What the solver must remember of a hand to decide some events, and what that will cost.

A tally is a weighted sum of names, such as `4*aces + 3*kings`. Only its total matters, and if it is
only ever compared with numbers, only up to the largest of them. Cards that add the same to every
tally cannot be told apart, and make one class.
"""

import math
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate

from sim.games.draws.events import Comparison, Count, Operation, Tree
from sim.games.draws.rules import Rules

BUDGET = 100_000_000  # numbers that the solver may write for one event
WIDE_COST = 20  # of a count of hands that passes 64 bits, in such numbers
WORD = 2**63

Tally = tuple[tuple[str, int], ...]  # names with their weights
Sum = dict[str, int]  # likewise, with the constant term under ""


@dataclass(frozen=True)
class Step:
    """A class of cards, and the range of each tally once it and those before it are dealt."""

    cards: int
    weights: tuple[int, ...]
    lowest: tuple[int, ...]
    highest: tuple[int, ...]

    @property
    def spans(self) -> list[int]:
        return [high - low + 1 for low, high in zip(self.lowest, self.highest, strict=True)]


class Tallies:
    """Events rewritten over tallies, for the deck and the hand sizes of some rules."""

    def __init__(self, rules: Rules, *events: Tree) -> None:
        self.deck, self.most = rules.pack, rules.cards[-1]
        self.caps: dict[Tally, float] = {}
        self.events = [self._folded(event, math.inf) for event in events]

    def _folded(self, tree: Tree, cap: float) -> Tree:
        """The tree with a tally for each sum of names. Its values from `cap` up need not be told apart."""
        if (terms := _as_sum(tree)) is not None:
            return self._tallied(terms, cap)
        assert isinstance(tree, Operation | Comparison)
        if isinstance(tree, Comparison):
            caps = [_cap_of(tree, place) for place in range(len(tree.operands))]
        else:
            caps = [cap if tree.operator in ("min", "max") else math.inf] * len(tree.operands)
        return replace(tree, operands=tuple(map(self._folded, tree.operands, caps)))

    def _tallied(self, terms: Sum, cap: float) -> Tree:
        constant = terms.get("", 0)
        tally = tuple(sorted((name, weight) for name, weight in terms.items() if name and weight))
        if not tally:
            return constant
        only_grows = all(weight > 0 for _, weight in tally)
        self.caps[tally] = max(self.caps.get(tally, 0), cap - constant if only_grows else math.inf)
        return Operation("+", (Count(tally), constant)) if constant else Count(tally)

    @cached_property
    def steps(self) -> list[Step]:
        """The classes that add to some tally."""
        classes: Counter[tuple[int, ...]] = Counter()
        for pile, cards in enumerate(self.deck.piles):
            weights = tuple(self._weight(tally, pile) for tally in self.caps)
            if cards and any(weights):
                classes[weights] += cards
        steps = []
        lowest = highest = (0,) * len(self.caps)
        ceilings = [min(cap, self.most * self._heaviest(tally)) for tally, cap in self.caps.items()]
        for weights, cards in sorted(classes.items()):
            added = [weight * min(cards, self.most) for weight in weights]
            lowest = tuple(low + min(more, 0) for low, more in zip(lowest, added, strict=True))
            grown = (high + max(more, 0) for high, more in zip(highest, added, strict=True))
            highest = tuple(int(min(pair)) for pair in zip(grown, ceilings, strict=True))
            steps.append(Step(cards, weights, lowest, highest))
        return steps

    def _weight(self, tally: Tally, pile: int) -> int:
        return sum(weight for name, weight in tally if pile in self.deck.names[name])

    def _heaviest(self, tally: Tally) -> int:
        return max(0, *(self._weight(tally, pile) for pile in range(len(self.deck.piles))))

    @property
    def named(self) -> int:
        """The cards that add to some tally."""
        return sum(step.cards for step in self.steps)

    @property
    def is_wide(self) -> bool:
        """Whether counts of hands could pass 64 bits."""
        return math.comb(self.named, min(self.most, self.named // 2)) >= WORD

    def can_merge(self, step: Step) -> bool:
        """Whether a hand's size and tallies fit one word, by which like hands are found."""
        return math.prod(step.spans) * (self.most + 1) < WORD

    @cached_property
    def cost(self) -> int:
        """A bound on the numbers that the solver writes. It is not worked out much past the budget."""
        width = len(self.caps) + 1 + (WIDE_COST if self.is_wide else 1)
        kinds, cost = [1] + [0] * self.most, 0  # of hands, by size
        for step in self.steps:
            below = [0, *accumulate(kinds)]
            kinds = [below[size + 1] - below[max(size - step.cards, 0)] for size in range(self.most + 1)]
            cost += width * sum(kinds)
            if cost > BUDGET:
                break
            if self.can_merge(step):
                distinct = math.prod(step.spans)
                kinds = [min(each, distinct) for each in kinds]
        return cost

    @property
    def is_solvable(self) -> bool:
        return self.cost <= BUDGET


def _as_sum(tree: Tree) -> Sum | None:
    """The tree as a weighted sum of names, if it is one."""
    if isinstance(tree, int):
        return {"": tree}
    if isinstance(tree, Count):
        return {str(tree.name): 1}
    if isinstance(tree, Comparison) or tree.operator not in ("+", "*"):
        return None
    parts = [part for part in map(_as_sum, tree.operands) if part is not None]
    if len(parts) < len(tree.operands):
        return None
    if tree.operator == "+":
        return {name: sum(part.get(name, 0) for part in parts) for name in set().union(*parts)}
    varying = [part for part in parts if any(part)] or [{"": 1}]
    scale = math.prod(part[""] for part in parts if not any(part))
    return {name: scale * weight for name, weight in varying[0].items()} if len(varying) == 1 else None


def _cap_of(comparison: Comparison, place: int) -> float:
    """The value from which one side of a comparison can grow without changing it."""
    caps = []
    for other, sign, settled in ((place - 1, place - 1, ("<=", ">")), (place + 1, place, (">=", "<"))):
        if 0 <= other < len(comparison.operands):
            number = _as_sum(comparison.operands[other])
            if number is None or any(number):
                return math.inf
            caps.append(number[""] + (comparison.signs[sign] not in settled))
    return max(caps)
