"""The keys of a `blackjack_dealer` scenario."""

import math
from fractions import Fraction
from itertools import accumulate
from typing import Annotated, Any, ClassVar, Self

from pydantic import model_validator

from sim.config import values
from sim.games.base import Task, Values
from sim.games.blackjack.hands import OUTCOMES
from sim.games.blackjack.shoe import UPCARDS, ShoeRules

FEWEST_CARDS = 5
MOST_EXPERIMENT_DEALS = 10_000_000
_BLACKJACK = ("../shoe.py", "../hands.py")
_KERNEL = (*_BLACKJACK, "../dealing.py")


class Rules(ShoeRules):
    """How the dealer's hand ends for each upcard. `trials` counts deals."""

    penetration: Annotated[float, values.SHARE] = 0.0
    """Deal on from one shoe, and reshuffle between hands once this share of it is dealt; 0 reshuffles
    before every hand. Above 0 there are no exact values."""
    questions: Annotated[bool, values.FLAG] = False
    """Also run the experiments on method that the report discusses. They reshuffle for every deal, but
    for the one on cut cards. Not in a sweep."""

    TRIALS: ClassVar = 1_000_000
    COUNTED: ClassVar = OUTCOMES
    NOT_BESIDE_SWEEP: ClassVar = ("questions",)
    UNSWEPT: ClassVar = ("questions",)
    DRAWN_FROM: ClassVar = {"convergence": "convergence", "seeding": "seeding"}
    SOURCES: ClassVar = {
        "kernel": _KERNEL,
        "exact": _BLACKJACK,
        "measures": _BLACKJACK,
        "questions": (*_KERNEL, "kernel.py", "exact.py", "measures.py", "methods.py"),
        "figures": (*_BLACKJACK, "measures.py"),
    }

    @property
    def cut(self) -> int:
        """The shoe is reshuffled once this many cards are dealt."""
        return math.ceil(Fraction(str(self.penetration)) * sum(self.counts))

    @property
    def deepest_cut(self) -> int:
        """The deepest cut that still leaves 17 points, which end any hand, among the lowest cards."""
        longest_hand = 1 + sum(points < 17 for points in accumulate(self.shoe))
        return sum(self.counts) - longest_hand + 1

    @model_validator(mode="after")
    def _never_runs_out(self) -> Self:
        if self.penetration and not self.finite:
            raise ValueError("penetration: infinite decks have no cut card; give a number of decks")
        if self.finite and (self.deepest_cut < 1 or sum(self.counts) < FEWEST_CARDS):
            raise ValueError(
                f"removed: the shoe could run out in the middle of a hand; leave at least {FEWEST_CARDS} "
                "cards, worth 17 points or more with aces as 1"
            )
        if self.penetration and self.cut > self.deepest_cut:
            raise ValueError(
                f"penetration: at {self.penetration:g} the shoe could run out in the middle of a hand; "
                f"give at most {1000 * self.deepest_cut // sum(self.counts) / 1000:g}"
            )
        return self

    def describe(self) -> str:
        cut = f"; reshuffled once {100 * self.penetration:g}% is dealt" if self.penetration else ""
        return super().describe() + cut

    def rows(self) -> dict[str, list[Any]]:
        return {"upcard": list(UPCARDS)}

    def parts(self) -> dict[str, Values]:
        return {"all": self.values("questions")}

    def trial_seconds(self) -> float:
        return 2e-8 if self.penetration else 1e-8

    def solution(self) -> Task | None:
        return None if self.penetration else Task("exact", "chances", self.values("questions"))

    @property
    def experiments(self) -> tuple[str, ...]:
        # An infinite shoe has no order, no cut card and no cards to flag as dealt.
        names = ("convergence", "totals", *(("cut_card", "shuffles", "seeding") if self.finite else ()))
        return names if self.questions else ()

    def details(self, seeds: tuple[int, ...], trials: int) -> list[Task]:
        piece = {"seed": seeds[0], "deals": min(trials, MOST_EXPERIMENT_DEALS)}
        cut, fresh = self.values("questions"), self.values("questions", "penetration")
        return [
            Task("questions", name, cut if name == "cut_card" else fresh, [piece], seconds=3)
            for name in self.experiments
        ]

    def figures(self, compared_with: Self | None) -> list[str]:
        return [
            *("outcomes", "outcomes_after_peek", "standing"),
            *(("difference", "difference_after_peek", "standing_difference") if compared_with else ()),
            *(name for name in self.experiments if name in self.DRAWN_FROM),
        ]
