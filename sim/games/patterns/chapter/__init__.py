"""The numbers behind the chapter on patterns. Its words are in the template beside this file."""

from collections import Counter
from itertools import combinations, combinations_with_replacement, pairwise
from math import comb, factorial, prod
from typing import Any

from sim.core.estimate import Estimate
from sim.games.patterns.answers import RANKED, featured, words
from sim.games.patterns.rules import PATTERNS
from sim.games.study import Study

__all__ = ["PATTERNS", "RANKED", "comb", "featured", "words"]
TITLE = "Straights, flushes and full houses"


def widest(studies: list[Study]) -> Study | None:
    """The scenario that the answers come from: the first with the most hand sizes."""
    return max(studies, key=lambda study: len(study.rules.cards), default=None)


def chances(study: Study, size: int) -> dict[str, Estimate]:
    return Estimate.each(study.table, "measure", cards=size)


def commoner(found: dict[str, Estimate], this: str, that: str) -> int:
    """1 if this is the commoner pattern, −1 if that is, and 0 if they are equal or the run cannot tell."""
    gap = found[this] - found[that]
    return gap.sign if gap.exact is None else (gap.exact > 0) - (gap.exact < 0)


def by_rarity(study: Study, size: int) -> dict[str, Any]:
    """The three patterns from the commonest, whether that is sure, and where it upsets poker's order."""
    found = chances(study, size)
    order = sorted(RANKED, key=lambda name: -(found[name].best or 0))
    return {
        "order": order,
        "chances": found,
        "sure": all(commoner(found, *pair) for pair in pairwise(order)),
        "upsets": [(high, low) for low, high in combinations(RANKED, 2) if commoner(found, high, low) > 0],
    }


def order_changes(study: Study) -> list[dict[str, Any]]:
    """Each time that one of the three overtakes another as hands grow."""
    found = {size: chances(study, size) for size in study.rules.cards}
    changes = []
    for pair in combinations(RANKED, 2):
        leads = [(size, lead) for size in found if (lead := commoner(found[size], *pair))]
        for (before, was), (size, lead) in pairwise(leads):
            if was != lead:
                winner, loser = pair[::lead]
                changes.append(
                    {"before": before, "size": size, "winner": winner, "loser": loser, "at": found[size]}
                )
    return sorted(changes, key=lambda change: change["size"])


def flushless(size: int) -> list[dict[str, Any]]:
    """Each way to split a hand among the suits with at most four of each, and how many hands split so."""
    shapes = [shape for shape in combinations_with_replacement(range(4, -1, -1), 4) if sum(shape) == size]
    orders = [factorial(4) // prod(map(factorial, Counter(shape).values())) for shape in shapes]
    return [
        {"shape": shape, "orders": ways, "hands": ways * prod(comb(13, held) for held in shape)}
        for shape, ways in zip(shapes, orders, strict=True)
    ]
