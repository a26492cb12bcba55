"""Spread a sweep into one scenario for each combination of its values."""

import re
from dataclasses import replace
from itertools import product
from math import prod
from typing import Any

from sim.config.models import MOST_SCENARIOS, read_name
from sim.core import values
from sim.core.keys import Values
from sim.core.mistakes import read_keys, refuse_unknown, within
from sim.core.values import label
from sim.games.base import GameRules
from sim.games.scenario import Scenario


def swept_rules(model: type[GameRules], keys: Values, sweep: Values) -> dict[tuple[int, ...], GameRules]:
    """The rules of each member, under the place of each of its values in their lists."""
    for key in sweep:
        if key in model.UNSWEPT:
            raise ValueError(f"{key} cannot be swept, since it is no rule of the game")
        if key in keys and key in model.model_fields:
            raise ValueError(f"{key} is swept and also set to {keys[key]!r}; remove one of them")
    refuse_unknown(sweep, (key for key in model.model_fields if key not in model.UNSWEPT))
    lists = [_listed(model, key, typed) for key, typed in sweep.items()]
    if (size := prod(map(len, lists))) > MOST_SCENARIOS:
        raise ValueError(f"it makes {size:,} scenarios; the limit is {MOST_SCENARIOS}")
    return {
        places: read_keys(model, keys | dict(zip(sweep, map(list.__getitem__, lists, places), strict=True)))
        for places in product(*(range(len(typed)) for typed in lists))
    }


def _listed(model: type[GameRules], key: str, typed: Any) -> list[Any]:
    listed = values.items(typed)
    if not listed:
        raise ValueError(f"{key} has no values; give a list such as [1, 2]")
    schema = model.model_fields[key].metadata[0].schema
    if "enum" in schema and isinstance(typed, str):
        return typed.split(",")
    if "integer" not in schema.get("type", ()):
        return listed
    with within(key):  # only numbers have spans: in a range, 22-99 is one value
        return [word for item in listed for word in values.spread(item, MOST_SCENARIOS)]


def with_members(sweep: Scenario, rules: dict[tuple[int, ...], GameRules]) -> Scenario:
    """The sweep with its members, and with its own values resolved."""
    resolved: dict[str, dict[int, Any]] = {key: {} for key in sweep.sweep}
    members = []
    for places, each in rules.items():
        for flag in (flag for flag in each.NOT_BESIDE_SWEEP if getattr(each, flag)):
            raise ValueError(f"{flag} needs a scenario of its own, with no sweep")
        name = sweep.name
        for key, place in zip(sweep.sweep, places, strict=True):
            resolved[key][place] = each.value(key)
            name += f".{key}-{_in_name(resolved[key][place], place)}"
        with within(f"the name {name!r}"):
            members.append(replace(sweep, name=read_name(name), rules=each, sweep={}, compare_with=None))
    for key, found in resolved.items():
        with within(key):
            values.distinct(map(label, found.values()))
    lists = {key: list(found.values()) for key, found in resolved.items()}
    return replace(sweep, sweep=lists, members=tuple(members))


def _in_name(value: Any, place: int) -> str:
    word = label(value).replace(":", "-") if value != "" and not isinstance(value, dict | list) else ""
    return word if re.fullmatch(r"[\w.-]{1,16}", word) else str(place + 1)
