"""The report's chapter on counting cards."""

from collections.abc import Callable

from sim.drawing.blocks import Block, Chapter, Chooser, Note, Part, Section
from sim.drawing.prose import aside, strong
from sim.games.blackjack.chapter import strategy
from sim.games.blackjack.counting.chapter import counts, money, tags
from sim.games.blackjack.counting.indices import LEGEND, index_notes
from sim.games.study import Study

TITLE = "Counting cards"

_TERMS = (
    "A counter gives each card a tag, and adds up the tags of the cards that he sees. The "
    f"{strong('true count')} is that sum for each deck that is still unseen, rounded down. He bets by it "
    "before the round. Rounds of one shoe depend on each other, so every interval here comes from how shoes "
    "differ."
)


def chapter(studies: list[Study], sweeps: list[Study]) -> Chapter:
    def section(
        question: str, answer: Callable[[Study], str], panel: Callable[[Study], list[Block]]
    ) -> Section:
        """Its answer is the first scenario's, and each other one has its own under the menu."""
        first, *others = studies
        panels = {first.name: panel(first)} | {each.name: [answer(each), *panel(each)] for each in others}
        whose = f" {aside(f'({first.name})')}" if others else ""
        return Section(question, answer(first) + whose, [Chooser("Scenario", panels)])

    ramped = [study for study in studies if not money.is_flat(study)] or studies
    findings = [f"{money.verdict(study)} {aside(f'({study.name})')}" for study in ramped[:2]]
    studies = sorted(studies, key=lambda study: study not in ramped)
    blocks: list[Block] = [
        _TERMS,
        section("Does counting pay?", money.answer, money.evidence),
        section("At which count does the player have the edge?", counts.answer, counts.evidence),
        section("How good is the count?", tags.answer, tags.evidence),
        Section("How does the counter play?", strategy.HOW, [_strategies(studies)]),
        Section("Each counting scenario's files", "", [Part(study.name) for study in studies]),
    ]
    return Chapter(TITLE, findings, blocks)


def _strategies(studies: list[Study]) -> Chooser:
    def panel(study: Study) -> list[Block]:
        notes = index_notes(study.rules)
        signs = {sign: f"for example, {meaning}" for sign, meaning in LEGEND.items()} if notes else {}
        return [Note(f"{study.rules.describe()}."), strategy.tables(study, notes, signs)]

    return Chooser("Scenario", {study.name: panel(study) for study in studies})
