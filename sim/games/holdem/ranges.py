"""Range text, as people paste it from other poker tools."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from sim.core.cards import CARD, RANKS, card, tidy
from sim.core.values import decimal
from sim.games.holdem.decks import DECKS, Combo, combos_of

LONGEST = 50_000  # characters; all 1,326 combos with a weight each take about 20,000
LIGHTEST = 1e-9  # so that the product of ten players' weights cannot underflow
RANDOM = "random"
_NUMBER = r"[\d.]+(?:[eE]-?\d+)?"
_CLASS = f"[{RANKS}]{{2}}[so]?"
_SINGLE = r"(?:10|[2-9TJQKA])[shdc♠♥♦♣♤♡♢♧][\ufe0e\ufe0f]?"
_PARTS = re.compile(
    rf"""\[(?P<gto>{_NUMBER})\](?P<gto_hands>[^\[\]]*)\[/(?P=gto)\]
       | (?P<eval7>{_NUMBER}%?)\((?P<eval7_hands>[^()]*)\)
       | (?P<pio_hands>[^\s,;:]+):(?P<pio>{_NUMBER}%?)(?![^\s,;])
       | (?P<plain>[^\s,;]+)""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Range:
    text: str  # in one spelling
    tokens: dict[str, list[Combo]]
    weights: dict[Combo, float]  # sorted, and all above 0


@lru_cache(maxsize=4096)
def parse_range(text: str) -> Range:
    if len(text) > LONGEST:
        raise ValueError(f"a range may have at most {LONGEST:,} characters")
    tokens: dict[str, list[Combo]] = {}
    named: dict[Combo, tuple[float, str]] = {}
    for typed, weight in _weighted_tokens(text):
        token, combos = _read_token(typed)
        token += "" if weight == 1 else f":{weight!r}"
        tokens[token] = combos
        for combo in combos:
            earlier_weight, earlier = named.setdefault(combo, (weight, token))
            if earlier_weight != weight:
                raise ValueError(f"{earlier!r} and {token!r} give the same hand two weights; name it once")
    weights = {combo: weight for combo, (weight, _) in sorted(named.items()) if weight}
    if not weights:
        raise ValueError("the range holds no hand; give one such as 'QQ+, AKs', or random")
    return Range(", ".join(tokens), tokens, weights)


def _weighted_tokens(text: str) -> Iterator[tuple[str, float]]:
    text = re.sub(r" ?([-:]) ?", r"\1", re.sub("[–—−]", "-", " ".join(text.split()))).replace(" %", "%")
    text = re.sub(rf"(?<!\w)({_SINGLE}) ({_SINGLE})(?!\w)", r"\1\2", text, flags=re.IGNORECASE)
    if comma := re.search(r"[^\s,;]*(:0,\d+(?![^\s,;])|(?<![\w.])0,\d+\()", text):
        raise ValueError(f"{comma[0]!r} has a decimal comma; write weights with a point, as in AQs:0.75")
    for part in _PARTS.finditer(text):
        hands = part["gto_hands"] or part["eval7_hands"] or part["pio_hands"] or part[0]
        weight = f"{part['gto']}%" if part["gto"] else part["eval7"] or part["pio"] or "1"
        for token in re.findall(r"[^\s,;]+", hands):
            yield token, _read_weight(weight, part[0])


def _read_weight(typed: str, token: str) -> float:
    number = decimal(typed.removesuffix("%"))
    weight = -1 if number is None else float(number / 100 if typed.endswith("%") else number)
    if weight != 0 and not LIGHTEST <= weight <= 1:
        raise ValueError(f"{token!r} needs a weight of 0 or from {LIGHTEST:g} to 1, such as 0.75 or 75%")
    return weight


def _read_token(typed: str) -> tuple[str, list[Combo]]:
    """A token in one spelling, and its combos."""
    if typed.lower() in (RANDOM, "any"):
        return RANDOM, DECKS["standard"].combos
    token = tidy(typed)
    if re.fullmatch(CARD * 2, token):
        first, second = sorted((token[:2], token[2:]), key=lambda name: (-RANKS.index(name[0]), card(name)))
        if first == second:
            raise ValueError(f"in {typed!r}, {first} is used twice")
        return first + second, [(min(card(first), card(second)), max(card(first), card(second)))]
    if match := re.fullmatch(rf"({_CLASS})(?:(\+)|-({_CLASS}))?", token):
        ends = [_Class.read(end) for end in (match[1], match[3] or match[1])]
        bottom, top = (ends[0], ends[0].top_of_plus(typed)) if match[2] else sorted(ends)
        if classes := bottom.up_to(top):
            name = f"{bottom}+" if match[2] else f"{top}-{bottom}" if top != bottom else str(top)
            return name, [combo for hand in classes for combo in combos_of(str(hand))]
    raise ValueError(
        f"cannot read {typed!r}; a range has tokens such as 77, AKs, AhKh, A2s+, 99-22, T9s-65s or AQs:0.75"
    )


@dataclass(frozen=True, order=True)
class _Class:
    high: int
    low: int
    kind: str  # "s", "o", or "" for both and for pairs

    @classmethod
    def read(cls, token: str) -> "_Class":
        low, high = sorted(map(RANKS.index, token[:2]))
        return cls(high, low, token[2:])

    def __str__(self) -> str:
        return RANKS[self.high] + RANKS[self.low] + self.kind

    def top_of_plus(self, typed: str) -> "_Class":
        ace = len(RANKS) - 1
        if self.high == self.low:
            return _Class(ace, ace, self.kind)
        if self.high == self.low + 1 and self.high != ace:
            raise ValueError(
                f"tools disagree on {typed!r}; write {self} for that hand alone, "
                f"or AK{self.kind}-{self} for the connectors from it up"
            )
        return _Class(self.high, self.high - 1, self.kind)

    def up_to(self, top: "_Class") -> list["_Class"]:
        """The classes from this to `top`, with one high card or one gap; none if they share neither."""
        steps = range(top.low - self.low + 1)
        if self.kind != top.kind or (self.kind and top.high == top.low):
            return []
        if self.high - self.low == top.high - top.low:
            return [_Class(self.high + step, self.low + step, self.kind) for step in steps]
        if self.high == top.high != top.low:
            return [_Class(self.high, self.low + step, self.kind) for step in steps]
        return []
