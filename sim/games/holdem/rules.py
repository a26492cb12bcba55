"""The keys of a `holdem` scenario."""

from math import comb
from typing import Annotated, Any, ClassVar, Self

from pydantic import model_validator

from sim.core import values
from sim.core.cards import card_name, mask, parse_cards
from sim.core.keys import Values
from sim.games.base import GameRules
from sim.games.holdem import seating
from sim.games.holdem.decks import CATEGORIES, DECKS, Combo
from sim.games.holdem.ranges import RANDOM, parse_range

MOST_OPPONENTS = 9
MOST_HANDS = 1500
WINS = tuple(f"win_with_{category}" for category in CATEGORIES)
SPLITS = {f"split_{ways}": 1 / ways for ways in range(2, MOST_OPPONENTS + 2)}


def _joined(value: Any) -> str:
    if any(isinstance(item, dict) for item in values.items(value)):
        raise ValueError("YAML read a colon and a space as a key; write AQs:0.75, or put the text in quotes")
    return ", ".join(map(values.text, values.items(value)))


def _read_cards(value: Any) -> str:
    return "" if values.is_nothing(value) else " ".join(map(card_name, parse_cards(_joined(value))))


def _read_range(value: Any) -> str:
    return parse_range(_joined(value)).text


def _read_ranges(value: Any, most: int) -> tuple[str, ...]:
    if not 1 <= len(values.items(value)) <= most:
        raise ValueError(f"give a list of 1 to {most:,}")
    return tuple(map(_read_range, values.items(value)))


def _read_hands(value: Any) -> tuple[str, ...]:
    if isinstance(value, str) and len(parse_range(value).tokens) > 1:
        raise ValueError(
            "that could be several rows or one range; write [AA, KK] for rows, or ['AA, KK'] for one"
        )
    return values.distinct(_read_ranges(value, MOST_HANDS))


def _read_seats(value: Any) -> tuple[str, ...]:
    if not isinstance(value, list | tuple):
        raise ValueError("give a list with one range for each opponent, such as ['QQ+, AKs', random]")
    return _read_ranges(value, MOST_OPPONENTS)


Cards = Annotated[str, values.Reads(_read_cards, values.TEXTS)]


class Rules(GameRules):
    """How starting hands fare at a showdown. `trials` counts deals for each hand and opponent count."""

    opponents: Annotated[tuple[int, ...] | None, values.wholes(1, MOST_OPPONENTS)] = None
    """Opponent counts, from 1 to 9. Default: all nine, or 1 with `opponent_range`."""
    deck: Annotated[str, values.choice(*DECKS)] = "standard"
    """`standard`, or `short`: 36 cards, A6789 is a straight, a flush beats a full house, and a
    straight beats three of a kind."""
    hands: Annotated[tuple[str, ...] | None, values.Reads(_read_hands, values.TEXTS)] = None
    """The rows, as a list: each a class (`AKs`), exact cards (`AhKh`) or a range (`"QQ+, AK"`).
    Default: all the deck's classes."""
    board: Cards = ""
    """Up to five known board cards, such as `Qh 7h 2c`."""
    dead: Cards = ""
    """Cards that are out of play."""
    opponent_range: Annotated[str | None, values.Reads(_read_range, values.TEXTS)] = None
    """The range of every opponent. A list such as `[QQ+, AKs]` is one range. Default: random."""
    seats: Annotated[tuple[str, ...] | None, values.Reads(_read_seats, {"type": "array"})] = None
    """Instead of `opponents` and `opponent_range`: a list with one range for each opponent."""

    ALWAYS_WRITTEN: ClassVar = ("deck", "board", "dead")
    COUNTED: ClassVar = (*WINS, *SPLITS)
    UNSWEPT: ClassVar = ("opponents", "hands")

    @model_validator(mode="before")
    @classmethod
    def _default_opponents(cls, keys: Values) -> Values:
        if "seats" not in keys:
            return {"opponents": 1 if "opponent_range" in keys else f"1-{MOST_OPPONENTS}"} | keys
        for key in {"opponents", "opponent_range"} & set(keys):
            raise ValueError(f"seats stands instead of opponents and opponent_range; remove {key}")
        return keys

    @model_validator(mode="after")
    def _cards_fit(self) -> Self:
        if len(self.board.split()) > 5:
            raise ValueError(f"board: {self.board!r} has more than five cards")
        deck = set(DECKS[self.deck].cards)
        ranges = {"hands": self.hands or (), "seats": self.seats or (), "opponent_range": self.ranges(1)}
        for key, texts in ranges.items():
            for token, combos in (item for text in texts for item in parse_range(text).tokens.items()):
                if not any(map(deck.issuperset, combos)):
                    raise ValueError(f"{key}: {token!r} is not in the short deck, which has 6 to A")
        fixed = [("board", card) for card in parse_cards(self.board)]
        fixed += [("dead", card) for card in parse_cards(self.dead)]
        fixed += [("seats", card) for text in self.seats or () for card in _exact_cards(text)]
        for hand in self.hands or [RANDOM]:
            _used_once([*fixed, *(("hands", card) for card in _exact_cards(hand))], deck)
        return self

    @property
    def opponent_counts(self) -> tuple[int, ...]:
        return self.opponents or (len(self.seats or ()),)

    @property
    def row_hands(self) -> list[str]:
        return list(self.hands or DECKS[self.deck].classes)

    @property
    def known(self) -> int:
        return mask(parse_cards(f"{self.board} {self.dead}"))

    @property
    def unseen(self) -> list[int]:
        known = self.known
        return [card for card in DECKS[self.deck].cards if not known >> card & 1]

    @property
    def to_come(self) -> int:
        return 5 - len(self.board.split())

    def ranges(self, opponents: int) -> tuple[str, ...]:
        return self.seats or (self.opponent_range or RANDOM,) * opponents

    def combos(self, text: str) -> dict[Combo, float]:
        """A range's combos with their weights, less those that the deck lacks or that hold a known card."""
        unseen = set(self.unseen)
        return {
            combo: weight for combo, weight in parse_range(text).weights.items() if unseen.issuperset(combo)
        }

    def is_random(self, text: str) -> bool:
        if text == RANDOM:
            return True
        weights = self.combos(text).values()
        return len(weights) == comb(len(self.unseen), 2) and len(set(weights)) == 1

    @property
    def against_random(self) -> bool:
        return all(map(self.is_random, self.ranges(1)))

    @property
    def shares_deals(self) -> bool:
        """Whether suits are interchangeable, so that one suit pattern can stand for each class."""
        return not self.known and self.against_random and set(self.row_hands) <= set(DECKS[self.deck].classes)

    def players(self, hand: str, opponents: int) -> list[seating.Group]:
        """The hero and each opponent with a range. Random opponents fit any deal, so they are left out."""
        ranges = self.ranges(opponents)
        held = {text: self.combos(text) for text in set(ranges) if not self.is_random(text)}
        others = [seating.Group.of(seat, held[text]) for seat, text in enumerate(ranges, 1) if text in held]
        return [seating.Group.of(0, self.combos(hand)), *others]

    def has_cards_for(self, opponents: int) -> bool:
        return len(self.unseen) >= self.to_come + 2 * (opponents + 1)

    def can_deal(self, hand: str, opponents: int) -> bool:
        if not self.has_cards_for(opponents):
            return False
        if self.against_random:
            return (not self.known and hand in DECKS[self.deck].classes) or bool(self.combos(hand))
        return seating.can_be_seated(self.players(hand, opponents))

    def legal_share(self, hand: str, opponents: int) -> float:
        return (
            1 if self.against_random else seating.legal_share(seating.grouped(self.players(hand, opponents)))
        )

    def check(self) -> None:
        dealt = False
        for hand in self.row_hands:
            # Each opponent makes legal deals rarer, so the largest table that can be seated decides.
            most = next((n for n in reversed(self.opponent_counts) if self.can_deal(hand, n)), None)
            if most and self.legal_share(hand, most) < seating.RAREST:
                raise ValueError(
                    f"legal deals for {hand} against {most} opponents are too rare to sample "
                    f"(under 1 draw in {1 / seating.RAREST:,.0f}; there may be no legal deal); "
                    "widen the ranges or seat fewer"
                )
            dealt |= bool(most)
        if not dealt:
            raise ValueError("there is no legal deal: the hands, ranges and known cards need the same cards")

    def rows(self) -> dict[str, list[Any]]:
        hands = self.row_hands
        return {
            "hand": hands * len(self.opponent_counts),
            "opponents": [opponents for opponents in self.opponent_counts for _ in hands],
        }

    def canonical(self) -> Values:
        """The keys without what makes no difference, so that the same spot always finds the same files."""
        keys = self.values(*["opponent_range"] * (self.opponent_range == RANDOM))
        keys |= {key: " ".join(sorted(keys[key].split())) for key in ("board", "dead")}
        return keys | ({"hands": sorted(self.hands)} if self.hands else {})

    def parts(self) -> dict[str, Values]:
        keys = self.canonical()
        return {
            f"opponents-{n}": keys | ({} if self.seats else {"opponents": [n]}) for n in self.opponent_counts
        }


def _exact_cards(text: str) -> tuple[int, ...]:
    combos = list(parse_range(text).weights)
    return combos[0] if len(combos) == 1 else ()


def _used_once(cards: list[tuple[str, int]], deck: set[int]) -> None:
    seen: dict[int, str] = {}
    for key, card in cards:
        if card not in deck:
            raise ValueError(f"{key}: {card_name(card)} is not in the short deck, which has 6 to A")
        if card in seen:
            raise ValueError(
                f"{card_name(card)} is used twice, in {seen[card]} and in {key}: no legal deal has that"
            )
        seen[card] = key
