"""The player's strategy, and what a round is worth."""

from collections.abc import Callable

from sim.core.estimate import Estimate
from sim.core.wording import counted, number
from sim.drawing.blocks import (
    Beside,
    Block,
    Cell,
    Chooser,
    Fold,
    Grid,
    Key,
    Note,
    Part,
    Picture,
    Section,
    Source,
    Table,
)
from sim.drawing.colours import MISSING
from sim.drawing.prose import aside, claim, gain, percent, points
from sim.games.blackjack.player import chart
from sim.games.blackjack.player.answers import headline
from sim.games.blackjack.player.chart import COLOURS, COLUMNS, MARKS
from sim.games.blackjack.player.measures import round_deviation
from sim.games.study import Study


def house_edge(study: Study, compared: bool = False) -> Estimate:
    return Estimate.of(headline(study, compared).row(0, named=True))


def edge(study: Study) -> str:
    rules = aside(f"({study.rules.describe()})")
    return f"The house edge in {study.name} is {percent(house_edge(study))} of the initial bet {rules}."


def sections(players: list[Study]) -> list[Section]:
    def chooser(panel: Callable[[Study], list[Block]]) -> Chooser:
        return Chooser("Scenario", {study.name: panel(study) for study in players})

    how = "Find your hand on the left and the dealer's upcard along the top. The key is under the tables."
    return [
        Section("What is the best play?", how, [chooser(_strategy)]),
        Section("What is the house edge?", edge(players[0]), [_edges(players)]),
    ]


def _edges(players: list[Study]) -> Table:
    header = ["Scenario", "House edge, %", "Win, %", "Push, %", "Lose, %"]
    rows = []
    for study in players:
        ends = Estimate.each(study.table, "measure", upcard="all")
        shares = (percent.cell(ends[name]) for name in ("win", "push", "lose"))
        rows.append([study.name, percent.cell(house_edge(study)), *shares])
    return Table("A round in each scenario", header, rows, "A push is a round that neither side wins.")


def _strategy(study: Study) -> list[Block]:
    found = chart.chart(study.details["actions"])

    def cell(hand: str, upcard: str) -> Cell:
        if (hand, upcard) not in found:
            return Cell("–", MISSING, f"This shoe cannot deal {hand} against {upcard}")
        play, marks = found[hand, upcard]
        meaning = "; ".join([chart.WORDS[play], *(MARKS[mark] for mark in marks)])
        return Cell(play + marks, COLOURS[play[0]], f"{hand} against {upcard}: {meaning}")

    grids = [
        Grid(name, "Hand", hands, COLUMNS, [[cell(hand, upcard) for upcard in COLUMNS] for hand in hands])
        for name, hands in chart.ROWS.items()
    ]
    used = {cell.play for cell in found.values()}
    keys = [Key(play, meaning, COLOURS[play[0]]) for play, meaning in chart.WORDS.items() if play in used]
    keys += [Key(mark, meaning) for mark, meaning in chart.legend(found.values()).items() if mark in MARKS]
    note = "A soft hand counts an ace as 11, and T is any ten."
    return [Note(f"{study.rules.describe()}."), Beside(grids, keys, note, Source(study.name, "strategy"))]


def part(study: Study) -> Part:
    text = f"The house edge is {percent(house_edge(study))} of the initial bet."
    if study.trials:
        deviation = study.table.filter(upcard="all", measure="ev").select(round_deviation()).item()
        text += (
            f" Over {counted(study.trials, 'round')}, one has a standard deviation of "
            f"{number(deviation, 3)} bets."
        )
    chart_of_ev = Picture(Source(study.name, "ev"), "What a round is worth by upcard, as in the table")
    changes = _changes(study) if study.other else []
    return Part(study.name, [text, *changes, _by_upcard(study), Fold("As a chart", [chart_of_ev])])


def _by_upcard(study: Study) -> Table:
    tables = {"Gain": study.table} | ({f"Less {study.that.name}": study.difference} if study.other else {})
    columns = [Estimate.each(table, "upcard", measure="ev") for table in tables.values()]
    rows = [
        [upcard.replace("all", "All"), *(gain.cell(each[upcard]) for each in columns)]
        for upcard in columns[0]
    ]
    source = Source(study.name, "difference") if study.other else None
    return Table(
        "What a round is worth to the player, % of the bet", ["Upcard", *tables], rows, source=source
    )


def _changes(study: Study) -> list[Block]:
    change = house_edge(study, compared=True)
    verdict = claim(change, "the house edge is", "higher", "lower", f"than in {study.that.name}")
    text = f"{verdict}: {points(change)}."
    changed = chart.changes(study.details["actions"], study.that.details["actions"])
    rows = [
        [f"{hand} against {upcard}", *(chart.WORDS[play] for play in plays)]
        for (hand, upcard), plays in changed.items()
    ]
    text += f" The best play changes in {counted(len(rows), 'cell')} of the chart."
    source = Source(study.name, "strategy_changes")
    table = Table("Where the play changes", ["Hand", study.that.name, study.name], rows, source=source)
    return [text, table] if rows else [text]
