"""The game `patterns`: its words, costs, tasks and figures."""

from typing import ClassVar

from sim.core.wording import counted, spans
from sim.games.base import Answers, Game, Kernel, Measures, Pairing, Task
from sim.games.patterns import budget, joint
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

    def pairing(self) -> Pairing[Rules]:
        from sim.games.patterns import paired

        return paired

    def describe(self, rules: Rules) -> str:
        decks = "One deck" if rules.decks == 1 else f"{rules.decks} decks"
        pack = f"{decks} and {counted(rules.jokers, 'wild joker')}" if rules.jokers else decks
        if isinstance(rules.straights, str):
            return f"{pack}; straights from {rules.runs[0]} to {rules.runs[-1]}"
        return f"{pack}; straights {', '.join(rules.runs)}"

    def trial_seconds(self, rules: Rules) -> float:
        return (7 + (3 if rules.is_wild else 1.3) * rules.cards[-1]) * 1e-9

    def solution(self, rules: Rules) -> Task:
        if whole_numbers := self.details(rules, (), 0):
            return Task("exact", "shares", rules.values(), needs=whole_numbers, seconds=0.01)
        return Task("exact", "chances", rules.values("cards"))

    def details(self, rules: Rules, seeds: tuple[int, ...], trials: int) -> list[Task]:
        if not rules.is_wild and not rules.best_hand:
            return []
        seconds, megabytes = budget.cost(rules)
        return [Task("exact", "hands", rules.values(), seconds=seconds, megabytes=megabytes)]

    def unsolved(self, rules: Rules) -> str | None:
        left = [size for size in rules.cards if rules.best_hand and size not in budget.best_hand_sizes(rules)]
        if not left:
            return None
        return f"with these straights and jokers, the best hands of {spans(left)} cards are too many to count"

    def joint_columns(self, rules: Rules, other: Rules) -> tuple[str, ...]:
        same_pack = (rules.decks, rules.jokers) == (other.decks, other.jokers)
        return joint.joint_columns(rules, other) if same_pack else ()

    def figures(self, rules: Rules, compared_with: Rules | None) -> list[str]:
        return [
            "chances",
            *(["best_hand"] if rules.best_hand else []),
            *(["by_hand_size"] if len(rules.cards) > 2 else []),
            *(["difference"] if compared_with else []),
        ]


GAME = Patterns()
