"""The game `blackjack_dealer`: its words, costs, tasks and figures."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from sim.games.base import Answers, Game, Kernel, Measures, Pairing, Task, enough_trials
from sim.games.blackjack.dealer.rules import JOINT, Rules
from sim.games.blackjack.words import describe_table

if TYPE_CHECKING:
    import polars as pl

    from sim.games.study import Study

MOST_EXPERIMENT_DEALS = 10_000_000


class Dealer(Game[Rules]):
    rules = Rules
    TRIALS: ClassVar = 1_000_000
    DRAWN_FROM: ClassVar = {"convergence": "convergence", "seeding": "seeding"}
    CHAPTER: ClassVar = "sim.games.blackjack.chapter"

    def kernel(self) -> Kernel[Rules]:
        from sim.games.blackjack.dealer import kernel

        return kernel

    def measures(self) -> Measures[Rules]:
        from sim.games.blackjack.dealer import measures

        return measures

    def answers(self) -> Answers:
        from sim.games.blackjack.dealer import answers

        return answers

    def pairing(self) -> Pairing[Rules]:
        from sim.games.blackjack.dealer import paired

        return paired

    def describe(self, rules: Rules) -> str:
        cut = f"; reshuffled once {100 * rules.penetration:g}% is dealt" if rules.penetration else ""
        return describe_table(rules) + cut

    def trial_seconds(self, rules: Rules) -> float:
        return 2e-8 if rules.penetration else 1e-8

    def trials_for(self, rules: Rules, precision: float) -> int:
        """The rarest row decides: that of one upcard, without the deals that are a blackjack."""
        cards = sum(rules.counts)
        naturals = {1: rules.counts[9], 10: rules.counts[0]}  # the hole cards that make one
        shares = [
            held / cards * (1 - naturals.get(upcard, 0) / (cards - rules.finite))
            for upcard, held in enumerate(rules.counts, 1)
        ]
        return enough_trials(precision, share=min(filter(None, shares)))

    def solution(self, rules: Rules) -> Task | None:
        return None if rules.penetration else Task("exact", "chances", rules.values("questions"))

    def unsolved(self, rules: Rules) -> str | None:
        return "no solver applies under a cut card" if rules.penetration else None

    def details(self, rules: Rules, seeds: tuple[int, ...], trials: int) -> list[Task]:
        piece = {"seed": seeds[0], "deals": min(trials or self.TRIALS, MOST_EXPERIMENT_DEALS)}
        cut, fresh = rules.values("questions"), rules.values("questions", "penetration")
        return [
            Task("questions", name, cut if name == "cut_card" else fresh, [piece], seconds=1)
            for name in _experiments(rules)
        ]

    def exact_grids(self, rules: Rules, table: pl.DataFrame) -> list[str]:
        from sim.games.blackjack.dealer.measures import exact_grids

        return exact_grids(table)

    def joint_columns(self, rules: Rules, other: Rules) -> tuple[str, ...]:
        same_shoe = (rules.decks, rules.removed) == (other.decks, other.removed)
        return JOINT if same_shoe and not rules.penetration and not other.penetration else ()

    def figures(self, rules: Rules, compared_with: Rules | None) -> list[str]:
        return [
            *("outcomes", "outcomes_after_peek", "standing"),
            *(("difference", "difference_after_peek", "standing_difference") if compared_with else ()),
            *(name for name in _experiments(rules) if name in self.DRAWN_FROM),
        ]

    def plotted(self, rules: Rules, compared_with: Rules | None) -> list[str]:
        return ["standing", "standing_difference"] if compared_with else ["standing"]

    def plot(self, study: Study, figure: str) -> pl.DataFrame:
        from sim.games.blackjack.dealer.answers import standing

        return standing(study, compared=figure == "standing_difference")


def _experiments(rules: Rules) -> tuple[str, ...]:
    # An infinite shoe has no order, no cut card and no cards to flag as dealt.
    names = ("convergence", "totals", *(("cut_card", "shuffles", "seeding") if rules.finite else ()))
    return names if rules.questions else ()


GAME = Dealer()
