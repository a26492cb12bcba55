"""Work out an event for many hands at once."""

from collections.abc import Hashable, Mapping
from functools import reduce
from itertools import pairwise
from typing import Any

import numpy as np

from sim.games.draws.events import Comparison, Count, Tree

_COMPARE = {
    "<": np.less,
    "<=": np.less_equal,
    "=": np.equal,
    "!=": np.not_equal,
    ">=": np.greater_equal,
    ">": np.greater,
}
_CALCULATE = {"+": np.add, "*": np.multiply, "min": np.minimum, "max": np.maximum}
_JOIN = {"and": np.logical_and, "or": np.logical_or}


def holds(event: Tree, counts: Mapping[Hashable, np.ndarray], hands: int) -> np.ndarray:
    """For each hand, whether the event holds. `counts` has each name's count in each hand."""
    return np.broadcast_to(_value(event, counts), hands)


def _value(tree: Tree, counts: Mapping[Hashable, np.ndarray]) -> Any:
    if isinstance(tree, int):
        return tree
    if isinstance(tree, Count):
        return counts[tree.name]
    operands = (_value(operand, counts) for operand in tree.operands)
    if isinstance(tree, Comparison):
        links = zip(tree.signs, pairwise(operands), strict=True)
        return reduce(np.logical_and, (_COMPARE[sign](*sides) for sign, sides in links))
    if tree.operator == "not":
        return np.logical_not(*operands)
    if tree.operator in _JOIN:
        return reduce(_JOIN[tree.operator], operands)
    # Counts come in narrow types, and a condition counts as 0 or 1.
    return reduce(_CALCULATE[tree.operator], (np.asarray(each, np.int64) for each in operands))
