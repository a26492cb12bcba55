"""The columns of joint counts: hands with a measure on `this` side, on `that` side, and on `both`."""

from sim.games.patterns.rules import BEST, Rules

# Five of a kind beats any straight flush, so it alone of the best hands cannot change.
TOUCHED_BY_STRAIGHTS = ("straight", "straight_flush", "plain_straight", "plain_flush", *BEST[:-1])


def joint_columns(rules: Rules, other: Rules) -> tuple[str, ...]:
    """A measure on which the sides cannot differ has no column for `both`."""
    shared = [name for name in rules.counted() if name in other.counted()]
    may_differ = [name for name in shared if name in TOUCHED_BY_STRAIGHTS and rules.runs != other.runs]
    sides = {"this": rules.counted(), "that": other.counted(), "both": may_differ}
    return tuple(f"{side}.{name}" for side, names in sides.items() for name in names)
