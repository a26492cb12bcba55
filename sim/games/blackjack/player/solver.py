"""The value of every action, for every hand against one upcard. `strategy.py` is the plain version.

The hole card is drawn last, which changes no chance. Where the dealer peeks, every value here is the
expected payoff times "he has no natural"; divided by the chance of that, it is the value after the peek.
With no hole card it is the plain payoff.

A strategy is a `liking` for each action of each hand: the hand takes the one it likes most of those that
it is allowed, and of equals the first.
"""

from functools import cached_property, lru_cache
from itertools import zip_longest

import numpy as np

from sim.games.blackjack.player import standing, tree
from sim.games.blackjack.player.plays import ACTIONS, steps_for
from sim.games.blackjack.player.rules import Rules
from sim.games.blackjack.player.splits import split_terms
from sim.games.blackjack.player.strategy import Strategy, fits_plain_solver
from sim.games.blackjack.player.tree import AFTER, BUST, CARDS, IS_PAIR, PAIRS, SIZE, SOFT, TOTAL
from sim.games.blackjack.shoe import VALUES

STAND, HIT, DOUBLE, SPLIT, SURRENDER = range(len(ACTIONS))
TIE = 1e-11  # values this close may be equal but for rounding
MOST_PASSES = 20  # `basic` settles in two or three
ROW = TOTAL + 22 * SOFT  # a hand's row on a printed card


def choose(liking: np.ndarray, allowed: np.ndarray) -> np.ndarray:
    """The action that each hand takes."""
    return np.where(allowed, liking, -np.inf).argmax(axis=1)


def _draws(left: np.ndarray) -> np.ndarray:
    return left / np.maximum(left.sum(axis=1, keepdims=True), 1)


class Upcard:
    """All that follows from the rules and one upcard. Arrays are by hand, then by action or next card."""

    def __init__(self, rules: Rules, card: int) -> None:
        self.rules, self.card = rules, card
        self._shoe = np.array(rules.counts) - rules.finite * (np.array(VALUES) == card)
        left = self._shoe - rules.finite * CARDS
        self.dealable = (left >= 0).all(axis=1) & (CARDS[:, self._shoe == 0] == 0).all(axis=1)
        left = np.maximum(left, 0)
        self.draws = _draws(left)
        self.natural = standing.natural_chances(card, left)
        self.allowed = self._allowed()
        self._splits: dict[bytes, np.ndarray] = {}
        self._busting = self._bust_values(left)
        self._stand = self._stand_values(TOTAL, left)

    # What a hand may do

    def _allowed(self) -> np.ndarray:
        allowed = np.ones((BUST, len(ACTIONS)), bool)
        allowed[:, DOUBLE] = (SIZE == 2) & np.isin(TOTAL, self.rules.double_totals)
        allowed[:, SPLIT] = IS_PAIR & (self.rules.split_hands > 1)
        allowed[:, SURRENDER] = (SIZE == 2) & (self.rules.surrender_against(self.card) != "none")
        return allowed

    def allowed_after_split(self, aces: bool, may_split: bool = False) -> np.ndarray:
        plays_on = self.rules.hit_split_aces or not aces
        return self.allowed & [True, plays_on, plays_on and self.rules.double_after_split, may_split, False]

    # Strategies

    @cached_property
    def best(self) -> np.ndarray:
        """The best play for the exact cards, which likes each action by its value."""
        values = self._unsplit_values(None)
        values[PAIRS, SPLIT] = self._split_values(values)
        return self._plain_values() if fits_plain_solver(self.rules) and self._has_ties(values) else values

    @cached_property
    def basic(self) -> np.ndarray:
        """The best printed card. It decides which hands are held, so it is improved until it stays."""
        kept = choose(self.best, self.allowed) != SPLIT
        # Hands that the card never comes to, or splits, count only in a row that has no others.
        seldom = 1e-9 * self.held(np.ones(BUST, bool))
        unsplit = self.allowed & [action != "split" for action in ACTIONS]
        liking = self.best
        for _ in range(MOST_PASSES):
            weights = kept * self.held(choose(liking, unsplit) == HIT) + seldom
            weights[tree.NATURAL] = 0
            values = self._unsplit_values(liking)
            before, liking = liking, self._liking_by_row(values, weights)
            if np.array_equal(before.argsort(), liking.argsort()):
                break
        by_total = values[PAIRS, choose(liking, unsplit)[PAIRS]]
        liking[PAIRS, SPLIT] = np.where(self._split_values(liking) > by_total, 10, -10)
        return liking

    def _liking_by_row(self, values: np.ndarray, weights: np.ndarray) -> np.ndarray:
        def mean(worth: np.ndarray, among: np.ndarray) -> np.ndarray:
            return (np.bincount(ROW, among * worth) / np.maximum(np.bincount(ROW, among), 1e-300))[ROW]

        hands, dealt = weights * (SIZE >= 2), weights * (SIZE == 2)
        hits = mean(values[:, HIT] - values[:, STAND], hands) > 0
        fallback = np.where(hits, values[:, HIT], values[:, STAND])
        # Hitting or standing is liked 0, and the others by what they gain over it.
        liking = np.full(values.shape, -10.0)
        liking[np.arange(BUST), np.where(hits, HIT, STAND)] = 0
        for action in (DOUBLE, SURRENDER):
            liking[:, action] = mean(values[:, action] - fallback, dealt)
        return liking

    @property
    def before_plays(self) -> np.ndarray:
        return self.basic if self.rules.strategy == "basic" else self.best

    def with_plays(self, true_count: int | None) -> np.ndarray:
        """The strategy, with the departures that apply at this true count."""
        plays = tuple(play for play in self.rules.plays if self.card in play.upcards)
        if not plays:
            return self.before_plays
        liking = self.before_plays.copy()
        liking[choose(liking, self.allowed) == SPLIT, SPLIT] = 2000  # above a total's plays, below a pair's
        for kind, number in {(play.kind, number) for play in plays for number in play.hands}:
            if kind == "pair":
                hands, first = PAIRS[number - 1 : number], 3000
            else:
                hands, first = np.flatnonzero(number + 22 * (kind == "soft") == ROW), 1000
            for place, step in enumerate(steps_for(plays, kind, number, self.card)):
                if step.applies(true_count):
                    action = ACTIONS.index(step.action)
                    liking[hands, action] = np.maximum(liking[hands, action], first - place)
        return liking

    @cached_property
    def liking(self) -> np.ndarray:
        """The strategy that the rules ask for."""
        return self.with_plays(None)

    @cached_property
    def values(self) -> np.ndarray:
        """Each action's value, when all that follows it is played by the rules' strategy."""
        if self.rules.strategy == "best" and self.liking is self.best:
            return self.best
        values = self._unsplit_values(self.liking)
        values[PAIRS, SPLIT] = self._split_values(self.liking)
        return values

    def held(self, hits: np.ndarray) -> np.ndarray:
        """The chance of coming to hold each hand, unsplit, for a player who hits these."""
        draws_on = hits | (SIZE < 2)
        draws_on[tree.NATURAL] = False
        return tree.spread(0, self.draws * draws_on[:, None])

    # Values

    def _lost_to_natural(self, natural: np.ndarray) -> np.ndarray:
        """What each bet loses to a natural that the dealer has not peeked at."""
        return natural * (not self.rules.hole_card)

    def _stand_values(self, held: np.ndarray, left: np.ndarray) -> np.ndarray:
        values = standing.stand_values(self.card, held, left, self.rules.finite, self.rules.hits_soft_17)
        return values - self._lost_to_natural(standing.natural_chances(self.card, left))

    def _bust_values(self, left: np.ndarray) -> np.ndarray:
        """The value of going bust on each next card."""
        if self.card not in (1, 10) or not self.rules.hole_card:
            return np.full(left.shape, -1.0)
        holes = left[:, [10 - self.card]] - self.rules.finite * (np.array(VALUES) == 11 - self.card)
        return holes / np.maximum(left.sum(axis=1, keepdims=True) - self.rules.finite, 1) - 1

    def _after_a_card(self, worth: np.ndarray, hands: slice) -> np.ndarray:
        outcomes = np.where(AFTER[hands] == BUST, self._busting[hands], worth[AFTER[hands] % BUST])
        return (self.draws[hands] * outcomes).sum(axis=1)

    def _unsplit_values(self, liking: np.ndarray | None) -> np.ndarray:
        """All but splitting, when later cards are played by `liking`, or else as well as they can be."""
        values = np.zeros((BUST, len(ACTIONS)))
        values[:, STAND] = self._stand
        liking = values if liking is None else liking
        played_on = np.zeros(BUST)
        for hands in reversed(tree.BY_SIZE):
            values[hands, HIT] = self._after_a_card(played_on, hands)
            hits = liking[hands, HIT] > liking[hands, STAND]
            played_on[hands] = np.where(hits, values[hands, HIT], values[hands, STAND])
        values[tree.BY_SIZE[2], DOUBLE] = 2 * self._after_a_card(self._stand, tree.BY_SIZE[2])
        saved = self.natural if self.rules.surrender_against(self.card) == "early" else self.natural / 2
        values[:, SURRENDER] = saved - 0.5 - self._lost_to_natural(self.natural)
        return values

    def _split_values(self, liking: np.ndarray) -> np.ndarray:
        """The value of splitting each pair, when a split hand plays as the same cards would unsplit."""
        actions = np.array([choose(liking, self.allowed_after_split(aces)) for aces in (False, True)])
        if (play := actions.tobytes()) not in self._splits:
            self._splits[play] = self._follow_splits(actions)
        return self._splits[play]

    def _follow_splits(self, actions: np.ndarray) -> np.ndarray:
        """`actions` has a row for the hands of split aces, after one for those of other pairs."""
        cases = [(pair, *case) for pair in VALUES for case in self._split_cases(pair)]
        if not cases:
            return np.zeros(len(VALUES))
        pairs, others, unpaired, free = map(np.array, zip(*cases, strict=True))
        is_pair_card = np.array(VALUES) == pairs[:, None]
        shoes = self._shoe - self.rules.finite * others[:, None] * is_pair_card
        # Follow the hands of all cases together, a card at a time, each from its one pair card.
        case, hand = np.arange(len(cases)), AFTER[0, pairs - 1]
        weight = free[:, None] + unpaired[:, None] * ~is_pair_card
        doubled = np.zeros(len(cases), bool)
        worth, ends = np.zeros(len(cases)), []
        while len(case):
            left = shoes[case] - self.rules.finite * CARDS[hand]
            weight = weight * _draws(left)
            busts = AFTER[hand] == BUST
            worth += np.bincount(case, (weight * busts * self._bust_values(left)).sum(axis=1), len(cases))
            rows, cards = np.nonzero(~busts & (weight != 0))
            places = np.ravel_multi_index(
                (doubled[rows], case[rows], AFTER[hand[rows], cards]), (2, len(cases), BUST)
            )
            places, alike = np.unique(places, return_inverse=True)
            weight = np.bincount(alike, weight[rows, cards])
            doubled, case, hand = np.unravel_index(places, (2, len(cases), BUST))
            action = np.where(doubled, STAND, actions[(pairs[case] == 1).astype(int), hand])
            stands = action == STAND
            ends.append((case[stands], hand[stands], weight[stands]))
            case, hand, doubled = case[~stands], hand[~stands], action[~stands] == DOUBLE
            weight = (weight[~stands] * (1 + doubled))[:, None]
        case, hand, weight = map(np.concatenate, zip(*ends, strict=True))
        left = shoes[case] - self.rules.finite * CARDS[hand]
        worth += np.bincount(case, weight * self._stand_values(TOTAL[hand], left), len(cases))
        return np.bincount(pairs - 1, worth, len(VALUES))

    def _split_cases(self, pair: int) -> list[tuple[int, float, float]]:
        """How many pair cards lie outside one split hand, with the weights of N and X: see splits.py."""
        if self.rules.split_hands == 1 or not self.dealable[PAIRS[pair - 1]]:
            return []
        cases, reached = [], 1.0
        terms = zip_longest(*split_terms(self.rules.most_hands(pair)), fillvalue=0.0)
        for others, (unpaired, free) in enumerate(terms, 1):
            if reached > 0:
                cases.append((others, reached * unpaired, reached * free))
                gone = self.rules.finite * (others + 1)
                reached *= (self._shoe[pair - 1] - gone) / (self._shoe.sum() - gone)
        return cases

    # Ties

    def _has_ties(self, values: np.ndarray) -> bool:
        ranked = np.sort(np.where(self.allowed, values, np.nan)[self.dealable & (SIZE >= 2)], axis=1)
        return bool((np.diff(ranked, axis=1) < TIE).any())

    def _plain_values(self) -> np.ndarray:
        """Between equal actions rounding decides. Stored counts were played as the plain solver rounds."""
        values = np.zeros((BUST, len(ACTIONS)))
        for hand, actions in Strategy(self.rules, self.card).values.items():
            values[tree.NUMBERS[hand]] = [actions.get(action, 0) for action in ACTIONS]
        return values


@lru_cache(maxsize=20)
def against(rules: Rules, upcard: int) -> Upcard:
    return Upcard(rules, upcard)


def upcards(rules: Rules) -> list[Upcard]:
    """Each upcard that the shoe holds."""
    return [against(rules, card) for card in VALUES if rules.counts[card - 1]]
