"""The report's chapter on the patterns that a hand contains."""

import polars as pl

from sim.core.wording import counted
from sim.drawing.blocks import Block, Chapter, Fold, Part, Picture, Section, Source, Table
from sim.drawing.prose import Unit, aside, percent, points, sentence
from sim.drawing.tables import crosstab
from sim.games.patterns.answers import RANKED, featured, words
from sim.games.patterns.chapter import flushes, rarity
from sim.games.patterns.chapter.flushes import flushless
from sim.games.study import Study

__all__ = ["TITLE", "chapter", "flushless"]
TITLE = "Straights, flushes and full houses"

_CONTAINS = (
    "A hand contains a pattern if some of its cards make it, as when a Big Two player looks for five-card "
    "plays among his thirteen. One hand can contain several."
)
_PLAIN = (
    "A plain straight or plain flush is one in a hand that has no straight flush. Those are what the usual "
    "tables of poker hands count."
)


def chapter(studies: list[Study], sweeps: list[Study]) -> Chapter:
    main = max(studies, key=lambda study: len(study.rules.cards))  # the answers come from the widest
    sizes = _featured(main)
    rules = (
        "" if main.rules.values("cards") == {"straights": "poker"} else aside(f" ({main.rules.describe()})")
    )
    answers = [rarity.ranked(main, size) for size in sizes]
    chart = Picture(Source(main.name, "chances"), "The chance of each pattern, as in the table")
    blocks: list[Block] = [
        f"{_CONTAINS} {aside(f'({main.rules.describe()})')}",
        Section("Which is rarest?", " ".join(answers), [_chances(main), Fold("As a chart", [chart])]),
    ]
    if len(main.rules.cards) > 1:
        blocks.append(
            Section("At which hand sizes does the order change?", rarity.overtakings(main), _by_size(main))
        )
    blocks.append(flushes.section(sizes))
    blocks.append(Section("Each scenario of patterns in full", "", list(map(_part, studies))))
    return Chapter(TITLE, [answer + rules for answer in answers], blocks)


def _featured(study: Study) -> list[int]:
    return featured(list(study.rules.cards))


def _patterns(caption: str, rows: pl.DataFrame, unit: Unit, source: Source | None = None) -> Table:
    return crosstab(
        caption,
        rows,
        "measure",
        "cards",
        unit,
        corner="Pattern",
        row_words=lambda measure: sentence(words(measure)),
        column_words=lambda size: counted(size, "card"),
        note=_PLAIN,
        source=source,
    )


def _chances(study: Study) -> Table:
    rows = study.table.filter(pl.col("cards").is_in(_featured(study)))
    return _patterns("The chance that a hand contains each pattern, %", rows, percent)


def _by_size(study: Study) -> list[Block]:
    rows = study.table.filter(pl.col("measure").is_in(RANKED))
    table = crosstab(
        "The three by hand size, %",
        rows,
        "cards",
        "measure",
        percent,
        column_words=lambda name: sentence(words(name)),
    )
    if "by_hand_size" not in study.figures:
        return [table]
    picture = Picture(
        Source(study.name, "by_hand_size"), "The three chances by hand size, as in the table below"
    )
    return [picture, Fold("As a table", [table])]


def _part(study: Study) -> Part:
    blocks = [_patterns(f"The patterns of {study.name}, %", study.table, percent)]
    if study.other:
        caption = f"{study.name} minus {study.that.name}, points"
        blocks.append(_patterns(caption, study.difference, points, Source(study.name, "difference")))
    return Part(study.name, blocks)
