"""The game `blackjack_player`: its words, costs, tasks and figures."""

from typing import ClassVar

from sim.games.base import Answers, Game, Kernel, Measures, Task, enough_trials
from sim.games.blackjack.player.rules import Rules
from sim.games.blackjack.words import describe_table


class Player(Game[Rules]):
    rules = Rules
    TRIALS: ClassVar = 10_000_000
    DRAWN_FROM: ClassVar = {"strategy": "actions", "strategy_changes": "actions"}
    CHAPTER: ClassVar = "sim.games.blackjack.chapter"

    def kernel(self) -> Kernel[Rules]:
        from sim.games.blackjack.player import kernel

        return kernel

    def measures(self) -> Measures[Rules]:
        from sim.games.blackjack.player import measures

        return measures

    def answers(self) -> Answers:
        from sim.games.blackjack.player import answers

        return answers

    def describe(self, rules: Rules) -> str:
        after_split = "also" if rules.double_after_split else "not"
        splits = rules.split_hands > 1
        return "; ".join(
            [
                describe_table(rules),
                f"blackjack pays {rules.blackjack_pays}",
                f"double on {rules.double_on.replace('any', 'any two cards')}"
                + (f", {after_split} after a split" if splits else ""),
                f"split to {rules.split_hands} hands" if splits else "no splitting",
                f"{rules.surrender.replace('none', 'no')} surrender",
            ]
        )

    def trial_seconds(self, rules: Rules) -> float:
        return 3e-8

    def trials_for(self, rules: Rules, precision: float) -> int:
        """Enough for the overall `ev`, and for the chance to win against the rarest upcard."""
        variance = 1.4 + 0.05 * max(rules.payout**2 - 1.5**2, 0)  # a natural comes in one round of twenty
        rarest = min(filter(None, rules.counts)) / sum(rules.counts)
        return max(enough_trials(precision, variance), enough_trials(precision, share=rarest))

    def solution(self, rules: Rules) -> Task:
        return Task("exact", "round_values", rules.values(), needs=[_actions(rules)])

    def details(self, rules: Rules, seeds: tuple[int, ...], trials: int) -> list[Task]:
        return [_actions(rules)]

    def figures(self, rules: Rules, compared_with: Rules | None) -> list[str]:
        return ["strategy", "ev", *(("difference", "strategy_changes") if compared_with else ())]


def _actions(rules: Rules) -> Task:
    return Task("exact", "actions", rules.values(), seconds=2)


GAME = Player()
