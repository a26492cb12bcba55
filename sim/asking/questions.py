"""Which game each one-line question is asked of, and with which keys."""

import math
from collections.abc import Sequence
from typing import Any

import polars as pl

from sim.asking.question import Question, quickest, scenario_of
from sim.core import values
from sim.core.errors import UserError
from sim.core.keys import Values
from sim.core.mistakes import as_key, from_mistakes, shown, suggestion

# Each function imports its own game, so that a command starts without the others.


def equity(players: Sequence[Any], keys: Values) -> Question:
    from sim.games.showdown.notation import variant_of

    keys = _with(keys, "players", list(players) or None)
    if keys.get("variant") is None:
        omaha = keys.get("hole_cards") or variant_of(values.items(keys["players"])) == "omaha"
        keys["variant"] = "omaha" if omaha else None
    return Question(quickest("showdown", keys))


def dealer(keys: Values) -> Question:
    return Question(quickest("blackjack_dealer", keys))


def edge(rules: Any, keys: Values) -> Question:
    # To simulate a round, the strategy must be solved first, so solving is always the quicker.
    return Question(quickest("blackjack_player", _with(keys, "rules", rules), most_seconds=math.inf))


def play(rules: Any, keys: Values) -> Question:
    question = edge(rules, keys)
    if question.scenario.trials:
        raise UserError("play always solves exactly, so it takes no trials, precision or seeds")
    if question.scenario.members:
        raise UserError("play takes one set of rules, and no sweep")
    return question


def action_values(question: Question, hand: Any, upcard: Any) -> pl.DataFrame:
    from sim.games.blackjack.player.asking import hand_values

    with from_mistakes():
        return hand_values(question.scenario.rules, hand, upcard)


def chance(event: Any, keys: Values) -> Question:
    from sim.games.patterns.rules import BEST, MEASURES

    pattern = as_key(event.strip()) if isinstance(event, str) else ""
    if pattern not in MEASURES:
        return _chance_of_event(event, keys, MEASURES if pattern.replace("_", "").isalpha() else ())
    scenario = quickest("patterns", keys | ({"best_hand": True} if pattern in BEST else {}))
    if not all(pattern in each.rules.counted() for each in scenario.members or [scenario]):
        raise UserError(f"{pattern} needs several decks or a joker; set decks or jokers")
    return Question(scenario, pattern)


def _chance_of_event(event: Any, keys: Values, patterns: Sequence[str]) -> Question:
    """An event that is only words may have been meant as one of these `patterns`."""
    try:
        return Question(quickest("draws", _with(keys, "events", event)))
    except UserError:
        if not patterns:
            raise
    raise UserError(
        f"{shown(event)} is no pattern{suggestion(event, patterns)}; "
        "give one such as flush or full_house, or an event such as 'aces >= 2'"
    )


def table(game: str, keys: Values) -> Question:
    return Question(scenario_of(game, keys))


def _with(keys: Values, key: str, value: Any) -> Values:
    """The keys with one that was given by position."""
    if value is not None and keys.get(key) is not None:
        raise UserError(f"{key} is given twice, by position and by name")
    return keys | {key: keys.get(key) if value is None else value}
