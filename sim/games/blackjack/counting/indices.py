"""Plays that follow the count, as notes on the strategy chart."""

from itertools import takewhile

from sim.games.blackjack.counting.rules import Rules
from sim.games.blackjack.player.chart import LETTERS
from sim.games.blackjack.player.plays import Step, steps_for
from sim.games.blackjack.shoe import NAMES, UPCARDS

LEGEND = {"S≥0": "stand at a true count of 0 or more", "H<0": "hit below 0"}


def index_notes(rules: Rules) -> dict[tuple[str, str], str]:
    """Under the chart's row and upcard, such as `S≥0`."""
    notes = {}
    for kind, hand, upcard in sorted(set().union(*(play.cells for play in rules.plays))):
        allowed = set().union(*rules.choices(kind, hand, upcard))
        steps = takewhile(_may_pass, steps_for(rules.plays, kind, hand, upcard))
        if signs := [_sign(step) for step in steps if step.when and step.action in allowed]:
            row = {"hard": str(hand), "soft": f"A{hand - 11}"}.get(kind) or 2 * NAMES[hand - 1]
            notes[row, UPCARDS[upcard - 1]] = "\n".join(signs)
    return notes


def _may_pass(step: Step) -> bool:
    return bool(step.when) or step.action not in ("stand", "hit")


def _sign(step: Step) -> str:
    return f"{LETTERS[step.action]}{'≥' if step.when == 'at' else '<'}{step.threshold}".replace("-", "−")
