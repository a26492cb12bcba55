"""Numbers and lists as they stand in sentences and labels."""

import math
from collections.abc import Iterable
from itertools import groupby
from typing import Any


def number(value: float | None, decimals: int, signed: bool = False) -> str:
    """With a real minus sign, no sign on zero, and a dash for a missing value."""
    if value is None or math.isnan(value):
        return "–"
    value = round(value, decimals) + 0.0
    return f"{value:{'+' if signed and value else ''},.{decimals}f}".replace("-", "−")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listing(words: Iterable[Any]) -> str:
    *first, last = list(map(str, words)) or ["none"]
    return f"{', '.join(first)} and {last}" if first else last


def spans(numbers: Iterable[int]) -> str:
    """`1, 3 to 6 and 9`."""
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    return listing(word for run in runs for word in ([f"{run[0]} to {run[-1]}"] if len(run) > 2 else run))


def spaced(name: str) -> str:
    return name.replace("_", " ")


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"
