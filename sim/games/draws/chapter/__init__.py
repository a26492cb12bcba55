"""The report's chapter on events in a hand from any deck."""

import polars as pl

from sim.core.estimate import Estimate
from sim.core.wording import counted, listing, number, shortened
from sim.drawing.blocks import Block, Chapter, Fold, Note, Part, Picture, Section, Source, Table
from sim.drawing.prose import Unit, aside, claim, code, percent, points, sentence, strong
from sim.drawing.tables import crosstab
from sim.games.draws.decks import spelling
from sim.games.study import Study

TITLE = "Drawing a hand"
FEW_STUDIES = 6  # that get sections of their own; further ones are folded
FEW_EVENTS = 3  # that an answer names
FEW_SIZES = 4  # that need no chart


def chapter(studies: list[Study], sweeps: list[Study]) -> Chapter:
    blocks: list[Block] = [
        "A hand is drawn at random from a deck, and no card is put back. An event is a statement about the "
        "hand, in which each name stands for how many such cards it holds."
    ]
    for study in studies[:FEW_STUDIES]:
        blocks.append(Section(f"How likely is each event in {study.name}?", _answer(study), _evidence(study)))
        if "difference" in study.figures:
            question = f"How does {study.name} differ from {study.that.name}?"
            blocks.append(Section(question, _change(study), _differences(study)))
    parts = [
        Part(study.name, _deck(study) if place < FEW_STUDIES else _in_full(study))
        for place, study in enumerate(studies)
    ]
    findings = [_answer(study, most=1) for study in studies[:2]]
    return Chapter(TITLE, findings, [*blocks, Section("Each scenario of draws in full", "", parts)])


def _in_full(study: Study) -> list[Block]:
    compared = [_change(study), *_differences(study)] if "difference" in study.figures else []
    return [_answer(study), *_evidence(study), *compared, *_deck(study)]


def _answer(study: Study, most: int = FEW_EVENTS) -> str:
    size, names = study.rules.cards[0], list(study.rules.events)
    chances = Estimate.each(study.table, "measure", cards=size)
    given = f" with {code(shortened(study.rules.given, 120))}" if study.rules.given else ""
    first, *others = names[:most]
    said = [
        f"the chance of {strong(first)} is {percent(chances[first])}",
        *(f"of {strong(name)} {percent(chances[name])}" for name in others),
    ]
    deck = study.rules.describe().partition("; given ")[0]
    return f"In a hand of {counted(size, 'card')}{given}, {listing(said)}. {aside(f'({deck})')}"


def _evidence(study: Study) -> list[Block]:
    source, sizes = Source(study.name, "by_hand_size"), study.rules.cards
    blocks: list[Block] = [_events(study, source if len(sizes) == 1 else None)]
    if len(sizes) > 1:
        table = _by_size("The chance of each event by hand size, %", study.table, percent)
        picture = Picture(source, "The chance of each event by hand size, as in the table beside it")
        blocks += (
            [table, Fold("As a chart", [picture])]
            if len(sizes) <= FEW_SIZES
            else [picture, Fold("As a table", [table])]
        )
    return blocks + list(map(Note, _notes(study)))


def _events(study: Study, source: Source | None) -> Table:
    size = study.rules.cards[0]
    chances = Estimate.each(study.table, "measure", cards=size)
    rows = [
        [name, percent.cell(chances[name]), _one_in(chances[name]), code(event)]
        for name, event in study.rules.events.items()
    ]
    header = ["Event", "Chance, %", "One hand in", "Holds when"]
    return Table(f"The events of {study.name}, in {counted(size, 'card')}", header, rows, source=source)


def _one_in(chance: Estimate) -> str:
    if not chance.best:
        return "never" if chance.exact == 0 else "none seen"
    hands = 1 / chance.best
    shown = f"{hands:.2e}" if hands >= 1e15 else number(hands, 2 if hands < 10 else 1 if hands < 100 else 0)
    return shown if chance.exact is not None else f"about {shown}"


def _by_size(caption: str, rows: pl.DataFrame, unit: Unit, source: Source | None = None) -> Table:
    def cards(size: int) -> str:
        return counted(size, "card")

    if rows["cards"].n_unique() <= rows["measure"].n_unique():  # a page is longer than it is wide
        return crosstab(
            caption, rows, "measure", "cards", unit, corner="Event", column_words=cards, source=source
        )
    return crosstab(caption, rows, "cards", "measure", unit, corner="Hand", row_words=cards, source=source)


def _notes(study: Study) -> list[str]:
    notes = []
    if study.rules.given:
        note = f"Every chance is among the hands with {code(study.rules.given)}."
        if study.trials:
            size, kept = study.table.select("cards", "trials").row(0)
            dealt = f"{counted(study.trials, 'hand')} of {counted(size, 'card')}"
            note += f" The simulation dealt {dealt}, and kept {kept:,}."
        notes.append(note)
    if study.scenario.exact and (reason := study.scenario.played.unsolved(study.rules)):
        notes.append(f"Some exact values are missing: {reason}.")
    return notes


def _change(study: Study) -> str:
    """Of the row that moves most."""
    row = max(study.difference.to_dicts(), key=lambda row: abs(Estimate.of(row).best or 0))
    change, hand = Estimate.of(row), counted(row["cards"], "card")
    said = claim(
        change, f"in {hand} the event {strong(row['measure'])} is", "likelier", "rarer", f"in {study.name}"
    )
    largest = " No other difference is larger." if len(study.difference) > 1 and change.direction else ""
    rules = (f"{each.name}: {each.rules.describe()}" for each in (study, study.that))
    return f"{sentence(said)}: {points(change)}.{largest} {aside('(' + '. '.join(rules) + ')')}"


def _differences(study: Study) -> list[Block]:
    caption = f"{study.name} minus {study.that.name}, points"
    return [_by_size(caption, study.difference, points, Source(study.name, "difference"))]


def _deck(study: Study) -> list[Block]:
    """The names that the scenario gave, since the standard ones need no telling."""
    rules = study.rules
    piles = (
        [] if rules.deck == "standard" else [[name, f"{cards:,}", ""] for name, cards in rules.deck.items()]
    )
    groups = [
        [name, f"{rules.pack.count(spelling(name)):,}", listing(members)]
        for name, members in (rules.groups or {}).items()
    ]
    columns = 3 if groups else 2
    rows = [row[:columns] for row in (*piles, *groups, ["The whole deck", f"{rules.pack.size:,}", ""])]
    return [Table(f"The deck of {study.name}", ["Name", "Cards", "Made of"][:columns], rows)]
