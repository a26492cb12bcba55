"""The game `holdem`: its words, costs, tasks and figures."""

from __future__ import annotations

from math import ceil, comb, prod
from typing import TYPE_CHECKING, ClassVar

from sim.core.keys import Values
from sim.games.base import Answers, Game, Kernel, Measures, Task
from sim.games.holdem import seating
from sim.games.holdem.decks import DECKS
from sim.games.holdem.rules import Rules

if TYPE_CHECKING:
    import polars as pl

    from sim.games.study import Study

FEW_HANDS = 40  # up to this many rows get a bar chart
# The budget for enumeration against ranges, for each opponent count: see docs/methods.md.
MOST_HOLDINGS, MOST_STEPS, STEPS_A_SECOND = 2_000_000, 2e10, 1e9


class Holdem(Game[Rules]):
    rules = Rules
    TRIALS: ClassVar = 1_500_000
    FIGURE_KEYS: ClassVar = ("suited",)
    CHAPTER: ClassVar = "sim.games.holdem.chapter"

    def kernel(self) -> Kernel[Rules]:
        from sim.games.holdem import kernel

        return kernel

    def measures(self) -> Measures[Rules]:
        from sim.games.holdem import measures

        return measures

    def answers(self) -> Answers:
        from sim.games.holdem import answers

        return answers

    def describe(self, rules: Rules) -> str:
        def counted(text: str) -> str:
            shown = text if len(text) <= 120 else text[:120].rpartition(",")[0] + ", …"
            combos = len(rules.combos(text))
            return f"{shown} ({combos:,} combo{'s' * (combos != 1)})"

        if rules.seats:
            against = "against " + " and ".join(map(counted, rules.seats))
        else:
            against = (
                f"opponents hold {counted(rules.opponent_range) if rules.opponent_range else 'random cards'}"
            )
        known = [f"{key} {cards}" for key, cards in (("board", rules.board), ("dead", rules.dead)) if cards]
        return "; ".join([f"{rules.deck.capitalize()} deck", *known, against])

    def trial_seconds(self, rules: Rules) -> float:
        hands, opponents = rules.row_hands, rules.opponent_counts[-1]
        if rules.shares_deals:
            cards = len(rules.unseen)
            return (90 + 11 * opponents) * 1e-9 * comb(cards, 2) / comb(cards - 5 - 2 * opponents, 2)
        sample = [hand for hand in hands[:: ceil(len(hands) / 3)] if rules.can_deal(hand, opponents)]
        draws = max(
            (1 / max(rules.legal_share(hand, opponents), seating.RAREST) for hand in sample), default=1
        )
        return len(hands) * (5 + 10 * opponents + 15 * draws) * 1e-9

    def solution(self, rules: Rules) -> Task | None:
        counts = [opponents for opponents in rules.opponent_counts if rules.has_cards_for(opponents)]
        by_graphs = rules.against_random and (not rules.known or rules.to_come <= 2)
        need = self._by_graphs(rules, counts[-1]) if by_graphs else self._by_enumeration(rules, counts)
        return need and Task("exact", "rows", rules.canonical(), needs=[need])

    def _by_graphs(self, rules: Rules, most: int) -> Task:
        # The cards alone matter to these steps, so scenarios with other hands or seeds share them.
        spot = {key: rules.canonical()[key] for key in ("deck", "board", "dead")}
        large = rules.deck == "standard" and not rules.board
        graphs = Task(
            "exact", "graphs", spot, _pieces(2 if large else 1), seconds=5 if large else 2, megabytes=1000
        )
        pieces = _pieces((most + 2) // 3 + (most > 6) if large else 1, opponents=most)
        matchings = Task(
            "exact", "matchings", spot, pieces, [graphs], seconds=8 if large else 2, megabytes=1000
        )
        return Task("exact", "combos_by_graphs", spot, needs=[graphs, matchings], seconds=4, megabytes=1500)

    def _by_enumeration(self, rules: Rules, counts: list[int]) -> Task | None:
        heroes = len({combo for hand in rules.row_hands for combo in rules.combos(hand)})
        pieces = []
        for opponents in counts:
            holdings = prod(len(rules.combos(text)) for text in rules.ranges(opponents))
            steps = comb(len(rules.unseen), rules.to_come) * (holdings + 4) * (heroes + 4 * opponents)
            if 0 < holdings <= MOST_HOLDINGS and steps <= MOST_STEPS:
                pieces += _pieces(ceil(steps / STEPS_A_SECOND / 10), opponents=opponents)
        return (
            Task("exact", "combos_by_enumeration", rules.canonical(), pieces, seconds=10) if pieces else None
        )

    def exact_grids(self, rules: Rules, table: pl.DataFrame) -> list[str]:
        from sim.games.holdem.measures import exact_grids

        return exact_grids(table)

    def plotted(self, rules: Rules, compared_with: Rules | None) -> list[str]:
        return ["suited"] if shows_trends(rules) else []

    def plot(self, study: Study, figure: str) -> pl.DataFrame:
        from sim.games.holdem.trends import suited_advantage

        return suited_advantage(study.table)

    def figures(self, rules: Rules, compared_with: Rules | None) -> list[str]:
        kinds = ("win", "unit_bet_ev", "break_even") if fills_grid(rules) else ("equity",)
        names = [f"{kind}.opponents-{n}" for n in rules.opponent_counts for kind in kinds]
        if shows_trends(rules):
            names += ["suited", "pairs"]
        shared = set(compared_with.opponent_counts if compared_with else ()) & set(rules.opponent_counts)
        return names + [f"difference.opponents-{n}" for n in sorted(shared)]


def fills_grid(rules: Rules) -> bool:
    return len(rules.row_hands) > FEW_HANDS and set(rules.row_hands) <= set(DECKS[rules.deck].classes)


def shows_trends(rules: Rules) -> bool:
    return not rules.hands and not rules.known and rules.against_random and len(rules.opponent_counts) > 1


def _pieces(number: int, **arguments: int) -> list[Values]:
    return [{"piece": piece, "pieces": number} | arguments for piece in range(number)]


GAME = Holdem()
