"""Omaha hands as people type them: `AsKsQdJd`, `As Ks Qd Jd`, `AsKs**`, `AA**` or `AAxx`."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from sim.core.cards import RANKS, SUITS, card, tidy

SIZES = (4, 5, 6)
OPEN = "*"
_SHOWN = f"[{RANKS}][{SUITS}]?|[{OPEN}]"


@dataclass(frozen=True)
class Pattern:
    """What is known of a hand."""

    shown: tuple[str, ...]  # for each hole card: a card, a rank alone, or OPEN

    @property
    def text(self) -> str:
        return "".join(self.shown)

    @property
    def cards(self) -> list[int]:
        return [card(name) for name in self.shown if len(name) == 2]

    @property
    def ranks(self) -> Counter[int]:
        """How many cards of each rank it holds at least, beside its `cards`."""
        return Counter(RANKS.index(name) for name in self.shown if name in RANKS)

    @property
    def open(self) -> int:
        return self.shown.count(OPEN)


def _words(text: str) -> list[str]:
    # An x is an open card only at the end: in hold'em tools, AxKx is a suited ace-king.
    text = re.sub(r"x(?=[x*?\s,]*$)|\?", OPEN, tidy(text))
    return re.findall(r"[^\s,;\[\]]+", text)


def _is_one_card(word: str) -> bool:
    return bool(re.fullmatch(_SHOWN, word))


def _has_several_hands(text: str) -> bool:
    """Commas may part single cards. Between anything longer, they make a range."""
    pieces = re.split("[,;]", text.strip(",; "))
    return len(pieces) > 1 and not all(_is_one_card("".join(_words(piece))) for piece in pieces)


def is_omaha(text: str) -> bool:
    """Whether this is four to six cards, and could not be meant as a range of hold'em."""
    words = _words(text)
    cards = "".join(words)
    if not re.fullmatch(f"({_SHOWN})+", cards) or len(re.findall(_SHOWN, cards)) not in SIZES:
        return False
    alike = len(words) == 1 or all(map(_is_one_card, words))
    return (alike or OPEN in text) and not _has_several_hands(text)


def variant_of(players: Iterable[object]) -> str:
    """The variant that players, as typed, are meant for."""
    return "omaha" if any(isinstance(text, str) and is_omaha(text) for text in players) else "holdem"


def parse_pattern(text: str) -> Pattern:
    cards = "".join(_words(text))
    if _has_several_hands(text):
        raise ValueError(f"{text!r} looks like a range, but an Omaha player is one hand, such as AsKs**")
    if not re.fullmatch(f"({_SHOWN})+", cards):
        raise ValueError(f"cannot read {text!r}; write an Omaha hand as AsKsQdJd, AsKs**, AA** or random")
    shown = re.findall(_SHOWN, cards)
    if len(shown) not in SIZES:
        raise ValueError(
            f"an Omaha hand has 4, 5 or 6 cards, and {text!r} has {len(shown)}; "
            "write * for each card that is open, as in AA**"
        )
    for name, count in Counter(shown).items():
        if len(name) == 2 and count > 1:
            raise ValueError(f"in {text!r}, {name} is used twice")
    return Pattern(tuple(shown))
