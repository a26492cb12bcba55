"""What each action is worth for one hand, as a player types it."""

import re
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from sim.core import values
from sim.core.mistakes import shown
from sim.games.blackjack.hands import Hand, hand_name, is_natural, is_soft, total
from sim.games.blackjack.player import solver, tree
from sim.games.blackjack.player.exact import action_rows
from sim.games.blackjack.player.plays import ACTIONS, read_card
from sim.games.blackjack.player.rules import Rules
from sim.games.blackjack.shoe import NAMES, UPCARDS

_WORDS = {"ace": "a", "ten": "t", "jack": "j", "queen": "q", "king": "k", "1": "a", "11": "a"}
_CARD = r"(10|[2-9atjqk])(?:[cdhs♣♦♥♠♧♢♡♤][\ufe0e\ufe0f]?)?"


class Advice(NamedTuple):
    actions: pl.DataFrame  # `action` and `ev`, in initial bets; best first
    spot: str  # "A8 (soft 19) against 10"
    when: (
        str  # "after the peek", "before the peek", "with no hole card", or nothing if he can have no natural
    )
    played: str  # what the rules' strategy does, which under `basic` or `plays` need not be the best


def advise(rules: Rules, hand: Any, upcard: Any) -> Advice:
    """For an unsplit hand, played on by the rules' strategy. A mistake raises ValueError."""
    cards, card = read_hand(hand), read_upcard(upcard)
    _refuse_missing(rules, (*cards, card))
    row = action_rows(solver.against(rules, card), np.array([tree.NUMBERS[cards]]), np.zeros(tree.BUST))
    found = row.row(0, named=True)
    worth = pl.DataFrame({"action": ACTIONS, "ev": [found[action] for action in ACTIONS]}).drop_nulls()
    if worth.is_empty():
        raise ValueError("from this shoe the dealer is sure to have a natural, so the hand is never played")
    when = "after the peek" if found.get("after_peek", True) else "before the peek"
    kind = "a natural" if is_natural(cards) else f"{'soft' if is_soft(cards) else 'hard'} {total(cards)}"
    return Advice(
        worth.sort("ev", descending=True, maintain_order=True),
        f"{hand_name(cards)} ({kind}) against {UPCARDS[card - 1]}",
        (when if rules.hole_card else "with no hole card") if card in (1, 10) else "",
        found.get("played", found["best"]),
    )


def read_hand(typed: Any) -> Hand:
    cards = _read_cards(typed)
    if not cards or len(cards) < 2:
        raise ValueError(
            f"the hand is {shown(typed)}: give its two or more cards, such as 'A 8', 'T 6' or '10,2,4'"
        )
    if sum(cards) > 21:
        raise ValueError(f"the hand is {shown(typed)}, which is bust with {sum(cards)}")
    return tuple(sorted(cards))


def read_upcard(typed: Any) -> int:
    cards = _read_cards(typed)
    if not cards or len(cards) > 1:
        raise ValueError(f"the upcard is {shown(typed)}: give one card, from 2 to 10, J, Q, K or A")
    return cards[0]


def _read_cards(typed: Any) -> list[int] | None:
    words = re.findall(r"[^\s,;/+\[\]()-]+", " ".join(map(values.text, values.items(typed))).lower())
    joined = "".join(_WORDS.get(word, word) for word in words)
    return list(map(read_card, re.findall(_CARD, joined))) if re.fullmatch(f"(?:{_CARD})+", joined) else None


def _refuse_missing(rules: Rules, cards: Hand) -> None:
    for card in cards:
        if rules.finite and cards.count(card) > (held := rules.counts[card - 1]):
            raise ValueError(
                f"the hand and the upcard have {cards.count(card)} of the card {NAMES[card - 1]}, "
                f"but the shoe holds {held}"
            )
