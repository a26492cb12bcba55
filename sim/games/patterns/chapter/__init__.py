"""The report's chapter on the patterns that a hand contains."""

import polars as pl

from sim.core.wording import counted
from sim.drawing.blocks import Block, Chapter, Fold, Part, Picture, Section, Source, Table
from sim.drawing.prose import Unit, aside, percent, points, sentence
from sim.drawing.tables import crosstab
from sim.games.patterns.answers import RANKED, featured, words
from sim.games.patterns.chapter import best_hands, flushes, rarity
from sim.games.patterns.chapter.flushes import flushless
from sim.games.patterns.rules import BEST
from sim.games.study import Study

__all__ = ["TITLE", "chapter", "flushless"]
TITLE = "Straights, flushes and full houses"
FEW = 3  # scenarios whose best hands get a section; further ones are folded

_CONTAINS = (
    "A hand contains a pattern if some of its cards make it, as when a Big Two player looks for five-card "
    "plays among his thirteen. One hand can contain several."
)
_JOKERS = " A joker stands for any card, even one that the hand holds."
_PLAIN = (
    "A plain straight or plain flush is one in a hand that has no straight flush. Those are what the usual "
    "tables of poker hands count."
)


def chapter(studies: list[Study], sweeps: list[Study]) -> Chapter:
    main = max(studies, key=lambda study: len(study.rules.cards))  # the answers come from the widest
    ranked = [study for study in studies if study.rules.best_hand][:FEW]
    answers = [rarity.ranked(main, size) for size in _featured(main)]
    is_usual = not main.rules.is_wild and main.rules.straights == "poker"
    findings = [answer if is_usual else f"{answer} {_rules(main)}" for answer in answers]
    findings += [f"{best_hands.answer(study)} {_rules(study)}" for study in ranked]

    chart = Picture(Source(main.name, "chances"), "The chance of each pattern, as in the table")
    blocks: list[Block] = [
        _CONTAINS + _JOKERS * any(study.rules.jokers for study in studies),
        Section(
            "Which is rarest?",
            " ".join([*answers, _rules(main)]),
            [_chances(main), Fold("As a chart", [chart])],
        ),
    ]
    if len(main.rules.cards) > 1:
        blocks.append(
            Section("At which hand sizes does the order change?", rarity.overtakings(main), _by_size(main))
        )
    for study in ranked:
        question = f"How rare is each poker hand{f' in {study.name}' if len(studies) > 1 else ''}?"
        blocks.append(
            Section(question, f"{best_hands.answer(study)} {_rules(study)}", best_hands.tables(study))
        )
    if not main.rules.is_wild:
        blocks.append(flushes.section(_featured(main)))
    parts = [_part(study, with_best_hands=study.rules.best_hand and study not in ranked) for study in studies]
    return Chapter(TITLE, findings, [*blocks, Section("Each scenario of patterns in full", "", parts)])


def _rules(study: Study) -> str:
    return aside(f"({study.rules.describe()})")


def _featured(study: Study) -> list[int]:
    return featured(list(study.rules.cards))


def _contained(study: Study) -> pl.DataFrame:
    return study.table.filter(~pl.col("measure").is_in(BEST))


def _name(measure: str) -> str:
    return sentence(words(measure))


def _patterns(caption: str, rows: pl.DataFrame, unit: Unit, source: Source | None = None) -> Table:
    return crosstab(
        caption,
        rows,
        "measure",
        "cards",
        unit,
        corner="Pattern",
        row_words=_name,
        column_words=lambda size: counted(size, "card"),
        note=_PLAIN,
        source=source,
    )


def _chances(study: Study) -> Table:
    rows = _contained(study).filter(pl.col("cards").is_in(_featured(study)))
    return _patterns("The chance that a hand contains each pattern, %", rows, percent)


def _by_size(study: Study) -> list[Block]:
    rows = study.table.filter(pl.col("measure").is_in(RANKED))
    table = crosstab("The three by hand size, %", rows, "cards", "measure", percent, column_words=_name)
    if "by_hand_size" not in study.figures:
        return [table]
    picture = Picture(
        Source(study.name, "by_hand_size"), "The three chances by hand size, as in the table below"
    )
    return [picture, Fold("As a table", [table])]


def _part(study: Study, with_best_hands: bool) -> Part:
    blocks: list[Block] = [_patterns(f"The patterns of {study.name}, %", _contained(study), percent)]
    if "hands" in study.details:
        blocks.append(_whole_numbers(study))
    if with_best_hands:
        blocks += [best_hands.answer(study), *best_hands.tables(study)]
    if study.other:
        caption = f"{study.name} minus {study.that.name}, points"
        blocks.append(_patterns(caption, study.difference, points, Source(study.name, "difference")))
    return Part(study.name, blocks)


def _whole_numbers(study: Study) -> Table:
    counts = {size: best_hands.whole_numbers(study, size) for size in _featured(study)}
    rows = [
        [_name(measure), *(f"{hands[measure]:,}" for hands, _ in counts.values())]
        for measure in _contained(study)["measure"].unique(maintain_order=True)
    ]
    rows.append(["All hands", *(f"{total:,}" for _, total in counts.values())])
    return Table(
        "The hands that contain each pattern", ["Pattern", *(counted(size, "card") for size in counts)], rows
    )
