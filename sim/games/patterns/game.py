"""The game `patterns`: its words, costs, tasks and figures."""

from typing import ClassVar

from sim.games.base import Answers, Game, Kernel, Measures, Task
from sim.games.patterns.rules import Rules


class Patterns(Game[Rules]):
    rules = Rules
    TRIALS: ClassVar = 10_000_000
    CHAPTER: ClassVar = "sim.games.patterns.chapter"

    def kernel(self) -> Kernel[Rules]:
        from sim.games.patterns import kernel

        return kernel

    def measures(self) -> Measures[Rules]:
        from sim.games.patterns import measures

        return measures

    def answers(self) -> Answers:
        from sim.games.patterns import answers

        return answers

    def describe(self, rules: Rules) -> str:
        if isinstance(rules.straights, str):
            return f"One deck; straights from {rules.runs[0]} to {rules.runs[-1]}"
        return f"One deck; straights {', '.join(rules.runs)}"

    def trial_seconds(self, rules: Rules) -> float:
        return (7 + 1.3 * rules.cards[-1]) * 1e-9

    def solution(self, rules: Rules) -> Task:
        return Task("exact", "chances", rules.values("cards"))

    def figures(self, rules: Rules, compared_with: Rules | None) -> list[str]:
        return [
            "chances",
            *(["by_hand_size"] if len(rules.cards) > 2 else []),
            *(["difference"] if compared_with else []),
        ]


GAME = Patterns()
