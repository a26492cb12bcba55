"""Counting systems: a tag for each card, which the running count adds up."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from sim.core import values
from sim.core.mistakes import within
from sim.games.blackjack.player.plays import UPCARD_ORDER, read_upcards, upcard_names
from sim.games.blackjack.shoe import NAMES, VALUES

SYSTEMS: dict[str, tuple[float, ...]] = {  # of an ace, a two, ... a ten
    "hi_lo": (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1),
    "hi_opt_1": (0, 0, 1, 1, 1, 1, 0, 0, 0, -1),
    "hi_opt_2": (0, 1, 1, 2, 2, 1, 1, 0, 0, -2),
    "omega_2": (0, 1, 1, 2, 2, 2, 1, 0, -1, -2),
    "zen": (-1, 1, 1, 2, 2, 2, 1, 0, 0, -2),
    "halves": (-1, 0.5, 1, 1, 1.5, 1, 0.5, 0, -0.5, -1),
}
RANKS = (1,) * 9 + (4,)  # of each value in a suit
LARGEST_TAG = 100
_SPELLINGS = {name.replace("_", ""): name for name in SYSTEMS}
_SPELLINGS |= {"highlow": "hi_lo", "hilow": "hi_lo", "hiopti": "hi_opt_1", "hioptii": "hi_opt_2"}
_SPELLINGS |= {"omegaii": "omega_2", "zencount": "zen", "wonghalves": "halves"}


def read_count(value: Any) -> str | tuple[float, ...]:
    if isinstance(value, dict) or ":" in values.text(value):
        return _read_tags(value)
    if name := _SPELLINGS.get(re.sub(r"[\W_]", "", values.text(value).lower())):
        return name
    raise ValueError(f"give one of {', '.join(SYSTEMS)}, or balanced tags such as {{2-6: 1, T: -1, A: -1}}")


def written_count(count: str | tuple[float, ...]) -> str | dict[str, float]:
    if isinstance(count, str):
        return count
    cards: dict[float, tuple[int, ...]] = defaultdict(tuple)
    for card in UPCARD_ORDER:
        cards[count[card - 1]] += (card,)
    return {upcard_names(tagged): tag for tag, tagged in cards.items() if tag}


def _read_tags(value: Any) -> tuple[float, ...]:
    tags: dict[int, Fraction] = {}
    for cards, typed in values_by_key(value, "{2-6: 1, T: -1, A: -1}"):
        with within(f"the tag of {cards[:20]!r}"):
            tag = read_number(typed)
            if tag is None or abs(tag) > LARGEST_TAG or 100 % tag.denominator:
                raise ValueError(
                    f"give a number from -{LARGEST_TAG} to {LARGEST_TAG}, with at most two decimals"
                )
            for card in read_upcards(cards):
                if tags.setdefault(card, tag) != tag:
                    raise ValueError(f"{NAMES[card - 1]} already has the tag {float(tags[card]):g}")
    if not any(tags.values()):
        raise ValueError("every tag is 0, which counts nothing")
    if balance := 4 * sum(RANKS[card - 1] * tag for card, tag in tags.items()):
        raise ValueError(
            f"these tags add up to {float(balance):+g} over a deck, which has 16 tens; "
            "a true count needs balanced ones, which add up to 0"
        )
    listed = [tags.get(card, Fraction(0)) for card in VALUES]
    return tuple(int(tag) if tag.denominator == 1 else float(tag) for tag in listed)


def values_by_key(value: Any, example: str) -> list[tuple[str, Any]]:
    """The entries of a mapping, or of the same as text: `0: 1, 2: 4`."""
    if isinstance(value, dict):
        entries = [(str(key).strip(), each) for key, each in value.items()]
    else:
        pieces = re.split(r"[,;]", re.sub(r"[{}'\"]", "", values.text(value)))
        entries = [(key.strip(), each) for key, _, each in (piece.partition(":") for piece in pieces)]
    if not entries or any(each == "" for _, each in entries):
        raise ValueError(f"give keys with values, each with a space after its colon: {example}")
    return entries


def read_number(value: Any) -> Fraction | None:
    """A decimal of either sign; None if there is none."""
    typed = re.sub("^[−–]", "-", values.text(value))
    size = values.decimal(typed.removeprefix("-"))
    return None if size is None else Fraction(size) * (-1 if typed.startswith("-") else 1)


def common_step(numbers: Iterable[Fraction]) -> Fraction:
    """The largest number that all of these are whole multiples of."""
    listed = list(numbers)
    return Fraction(
        math.gcd(*(each.numerator for each in listed)), math.lcm(*(each.denominator for each in listed))
    )
