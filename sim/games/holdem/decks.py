"""The two decks, and the starting hands that each holds."""

from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations

from sim.core.cards import RANKS

Combo = tuple[int, int]  # two cards, the lower number first
CATEGORIES = (
    "high_card",
    "pair",
    "two_pair",
    "three_of_a_kind",
    "straight",
    "flush",
    "full_house",
    "four_of_a_kind",
    "straight_flush",
)


@dataclass(frozen=True)
class Deck:
    lowest: int  # rank
    categories: tuple[str, ...]  # from the weakest

    @property
    def ranks(self) -> range:
        return range(self.lowest, len(RANKS))

    @cached_property
    def cards(self) -> list[int]:
        return [16 * suit + rank for suit in range(4) for rank in self.ranks]

    @cached_property
    def combos(self) -> list[Combo]:
        return list(combinations(self.cards, 2))

    @cached_property
    def classes(self) -> list[str]:
        """AA, AKs, AKo, AQs, ... down to the lowest pair."""
        names = RANKS[self.lowest :][::-1]
        return [
            high + low + kind
            for first, high in enumerate(names)
            for low in names[first:]
            for kind in ([""] if high == low else "so")
        ]


DECKS = {
    "standard": Deck(0, CATEGORIES),
    "short": Deck(RANKS.index("6"), (*CATEGORIES[:5], "full_house", "flush", *CATEGORIES[7:])),
}


@cache
def class_of(combo: Combo) -> str:
    low, high = sorted(card % 16 for card in combo)
    suited = combo[0] // 16 == combo[1] // 16
    return RANKS[high] + RANKS[low] + ("" if high == low else "s" if suited else "o")


@cache
def combos_of(hand: str) -> list[Combo]:
    """The combos of a class such as `AKs`, or of both `AKs` and `AKo` for `AK`."""
    return [combo for combo in DECKS["standard"].combos if class_of(combo).startswith(hand)]
