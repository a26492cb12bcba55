"""How the values of config keys are read as cards and ranges. Each gives text in one spelling."""

from typing import Any

from sim.core import values
from sim.core.cards import card_name, parse_cards
from sim.games.holdem.ranges import parse_range


def joined(value: Any) -> str:
    """The text of one value, or of a list's items with commas between them."""
    if isinstance(value, dict):
        raise ValueError(
            "give text, such as AQs:0.75; YAML reads a colon and a space as a key, unless in quotes"
        )
    return ", ".join(map(joined, value)) if isinstance(value, list | tuple) else str(value)


def read_cards(value: Any) -> str:
    return "" if values.is_nothing(value) else " ".join(map(card_name, parse_cards(joined(value))))


def read_range(value: Any) -> str:
    return parse_range(joined(value)).text


def read_ranges(value: Any, most: int) -> tuple[str, ...]:
    if not 1 <= len(values.items(value)) <= most:
        raise ValueError(f"give a list of 1 to {most:,}")
    return tuple(map(read_range, values.items(value)))
