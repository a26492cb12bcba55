"""A count, its bets and its plays, in a player's words."""

from sim.core.values import label
from sim.games.blackjack.counting.rules import Rules

SYSTEM_NAMES = {
    "hi_lo": "Hi-Lo",
    "hi_opt_1": "Hi-Opt I",
    "hi_opt_2": "Hi-Opt II",
    "omega_2": "Omega II",
    "zen": "Zen",
    "halves": "Halves",
    "custom": "These tags",
}


def describe_count(rules: Rules) -> str:
    if isinstance(rules.count, str):
        return f"{SYSTEM_NAMES[rules.count]} count"
    return f"tags {label(rules.value('count'))}"


def describe_bets(rules: Rules) -> str:
    sizes = sorted({units for _, units in rules.bets})
    if len(sizes) == 1:
        return "a flat bet" if sizes == [1] else f"a flat bet of {sizes[0]:,g} units"
    return f"bets of {sizes[0]:,g} to {sizes[-1]:,g} units"


def describe_ramp(rules: Rules) -> str:
    """`bets of 1/4/10 units from counts 0/2/4`, unless that is too long."""
    if not 1 < len(rules.bets) <= 8:
        return describe_bets(rules)
    counts, units = ("/".join(f"{each:g}" for each in column) for column in zip(*rules.bets, strict=True))
    return f"bets of {units} units from counts {counts}"
