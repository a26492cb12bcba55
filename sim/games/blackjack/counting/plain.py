"""One shoe, dealt and counted as at the table. It explains kernel.py, and tests it."""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction

from sim.games.blackjack.counting.rules import Rules
from sim.games.blackjack.hands import Hand, add, dealer_draws, is_natural, total
from sim.games.blackjack.player import solver, tree
from sim.games.blackjack.player.plays import ACTIONS
from sim.games.blackjack.player.worth import choose


class Shoe:
    """Cards in the order in which they come. If they run out, `reshuffle` gives the order of the discards."""

    def __init__(self, rules: Rules, cards: list[int], reshuffle: Callable[[list[int]], list[int]]) -> None:
        self.rules, self.cards, self.reshuffle = rules, list(cards), reshuffle
        self.dealt = 0
        self.discards: list[int] = []
        self.face_up: list[int] = []

    def draw(self, shown: bool = True) -> int:
        if not self.cards:
            self.cards, self.discards = self.reshuffle(self.discards), []
        self.dealt += 1
        card = self.cards.pop(0)
        self.face_up += [card] * shown
        return card

    @property
    def true_count(self) -> int:
        seen = self.discards + self.face_up
        running = sum(Fraction(str(self.rules.tags[card - 1])) for card in seen)
        return math.floor(Fraction(52 * running, sum(self.rules.counts) - len(seen)))

    def rounds(self) -> Iterator[tuple[int, Fraction]]:
        """The true count before each round, and the round's net for each unit bet."""
        while self.dealt < self.rules.cut:
            true_count = self.true_count
            first, upcard, second, hole = self.draw(), self.draw(), self.draw(), self.draw(shown=False)
            net = self._insure(upcard, hole) + self._play(add((first,), second), upcard, hole)
            self.discards += [*self.face_up[:3], hole, *self.face_up[3:]]
            self.face_up = []
            yield true_count, net

    def _insure(self, upcard: int, hole: int) -> Fraction:
        if upcard != 1 or not self.rules.insures_at(self.true_count):
            return Fraction(0)
        return Fraction(1) if hole == 10 else Fraction(-1, 2)

    def _play(self, hand: Hand, upcard: int, hole: int) -> Fraction:
        dealer: Hand = (upcard, hole)
        if is_natural(hand):
            return Fraction(0) if is_natural(dealer) else self.rules.odds
        action = self._decide(hand, upcard)
        if action == "surrender":
            in_time = not is_natural(dealer) or self.rules.surrender_against(upcard) == "early"
            return Fraction(-1, 2) if in_time else Fraction(-1)
        if is_natural(dealer) and self.rules.hole_card:
            return Fraction(-1)
        ends = self._split(hand[0], upcard) if action == "split" else [self._finish(hand, upcard, action)]
        while any(held <= 21 for held, _ in ends) and dealer_draws(dealer, self.rules.hits_soft_17):
            dealer += (self.draw(),)
        return Fraction(sum(bets * _result(held, dealer) for held, bets in ends))

    def _split(self, pair: int, upcard: int) -> list[tuple[int, int]]:
        hands = 2
        ends: list[tuple[int, int]] = []
        while len(ends) < hands:
            hand = add((pair,), self.draw())
            action = self._decide(hand, upcard, pair, may_split=hands < self.rules.most_hands(pair))
            if action == "split":
                hands += 1
            else:
                ends.append(self._finish(hand, upcard, action))
        return ends

    def _finish(self, hand: Hand, upcard: int, action: str) -> tuple[int, int]:
        """The hand's last total, and its bets."""
        while action == "hit":
            hand = add(hand, self.draw())
            action = "stand" if total(hand) > 21 else self._decide(hand, upcard)
        return (total(add(hand, self.draw())), 2) if action == "double" else (total(hand), 1)

    def _decide(self, hand: Hand, upcard: int, split_from: int = 0, may_split: bool = False) -> str:
        solved = solver.against(self.rules, upcard)
        allowed = solved.allowed_after_split(split_from == 1, may_split) if split_from else solved.allowed
        row = [tree.NUMBERS[hand]]
        return ACTIONS[choose(solved.with_plays(self.true_count)[row], allowed[row])[0]]


def _result(held: int, dealer: Hand) -> int:
    if held > 21 or is_natural(dealer):
        return -1
    return 1 if total(dealer) > 21 else (held > total(dealer)) - (held < total(dealer))
