"""Grids of the dealer's outcomes: a row for each upcard."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from sim.core.errors import UserError
from sim.core.keys import Values
from sim.core.wording import counted
from sim.games.blackjack.hands import OUTCOMES
from sim.games.blackjack.shoe import UPCARDS
from sim.grading.cells import COUNTS, Cell, Grid, Reading, scaled
from sim.grading.chance import Claim
from sim.grading.exercise import Exercise, Suspect
from sim.grading.tables import Entry, Table, Vocabulary
from sim.grading.text import is_number, plain

TOTALS, FACES, PEEKED = OUTCOMES[:5], ("J", "Q", "K"), "_after_peek"
DECKS = (1, 2, 4, 6, 8, "infinite")
AS_21 = "blackjack is counted as 21"
LEFT_OUT = "the deals with a blackjack are left out, as after the peek"
OF_ALL_DEALS = "each count is divided by all deals, not by those with its upcard"
FEW_TENS = "the shoe has no jacks, queens or kings, so a ten is as rare as any other card"
_UPCARDS = {name.lower(): name for name in (*UPCARDS, *FACES)} | {
    **dict.fromkeys(("1", "11", "ace", "aces", "1 11", "a 11", "a 1", "11 a", "1 a"), "A"),
    **dict.fromkeys(("t", "ten", "tens", "x", "10 j q k", "t j q k", "10 k", "10 face"), "10"),
    **dict(zip(("jack", "queen", "king"), FACES, strict=True)),
    **dict(zip(("two", "three", "four", "five", "six", "seven", "eight", "nine"), UPCARDS[1:], strict=False)),
}
_OUTCOMES = {total: total for total in TOTALS} | {
    **dict.fromkeys(("bust", "busts", "busted", "bst", "22", "over21", "over"), "bust"),
    **dict.fromkeys(("blackjack", "blkjk", "bj", "bjack", "blkjack", "natural", "nat", "jack"), "blackjack"),
}
_ORDERS = [
    order
    for ends in (("bust", "blackjack"), ("blackjack", "bust"), ("bust",))
    for order in ((*TOTALS, *ends), (*ends, *TOTALS), (ends[0], *TOTALS, *ends[1:]))
]


class Words(Vocabulary):
    WIDTHS = (6, 7, 8)  # the eighth is a total
    NEEDS_LABELS = False

    def label(self, cell: str) -> str | None:
        if is_number(cell) and not cell.isdigit() and cell != "1/11":
            return None
        return _UPCARDS.get(re.sub(r"^(dealer ?)?(up ?card|shows|showing)? ?", "", plain(cell)))

    def column(self, cell: str) -> str | None:
        name = re.sub(r"^(p|prob|pct|total) | (pct|prob|rate|count)$", "", plain(cell.replace(">", "over")))
        outcome = _OUTCOMES.get(name.removesuffix(" after peek").replace(" ", ""))
        return outcome + PEEKED if outcome and name.endswith(" after peek") else outcome

    def is_header(self, cells: list[str]) -> bool:
        named = {self.column(cell) for cell in cells} - {None}
        others = [cell for cell in cells if is_number(cell) and not self.column(cell)]
        return (len(named) >= 4 and not others) or {"upcard", "measure", "estimate"} <= set(cells)

    def may_be_blank(self, column: str) -> bool:
        return self.column(column) == "blackjack"


class Dealer(Exercise):
    GAME = "blackjack_dealer"
    WORDS = (Words(),)

    def grids(self, tables: list[Table], words: Vocabulary) -> list[Grid]:
        return [grid for table in tables if (grid := list(self._readings(table, words)))]

    def _readings(self, table: Table, words: Vocabulary) -> Iterator[Reading]:
        entries = [entry for entry in table.entries if _is_graded(entry, table, words)]
        if not entries or (not table.has_header and any(entry.text.startswith("-") for entry in entries)):
            return
        scales = list(scaled(entries, self.trials, lambda entry: entry.column))
        for (upcards, rows), (outcomes, columns) in product(_rows(table), _columns(table, words)):
            for scale, shares in scales:
                cells = [
                    Cell(upcards[entry.row], outcomes[entry.column], None, entry.text, *share)
                    for entry, share in zip(entries, shares, strict=True)
                    if entry.column in outcomes
                ]
                cells = self._of_their_rows(cells) if scale == COUNTS else cells
                if cells:
                    yield Reading(", ".join(filter(None, (scale, rows, columns))), cells)

    def _of_their_rows(self, counts: list[Cell]) -> list[Cell]:
        """Counts as shares of their rows' own totals; nothing, if they are plainly whole percentages."""
        totals: Counter[str] = Counter()
        for cell in counts:
            totals[cell.row] += round(cell.value * self.trials)
        if all(abs(total - 100) <= 4 for total in totals.values()) and totals.total() != self.trials:
            return []
        return [
            replace(cell, value=cell.value * self.trials / totals[cell.row], trials=totals[cell.row])
            for cell in counts
            if totals[cell.row]
        ]

    def suspects(self, keys: Values, grids: list[Grid]) -> Iterator[Suspect]:
        rules = self.scenario(keys).rules.values()
        for decks, soft_17 in product(dict.fromkeys((rules["decks"], *DECKS)), ("stand", "hit")):
            changed = {"decks": decks, "soft_17": soft_17}
            changes = {key: value for key, value in changed.items() if value != rules[key]}
            for mistake in (None, AS_21, LEFT_OUT, OF_ALL_DEALS, *([] if rules["removed"] else [FEW_TENS])):
                yield Suspect(changes, mistake)

    def asked(self, grids: list[Grid]) -> Values:
        return self.scenario(self.keys).rules.values()

    def claims(self, cells: list[Cell], keys: Values, mistake: str | None) -> list[Claim]:
        if mistake == FEW_TENS:
            decks = 100 if keys["decks"] == "infinite" else keys["decks"]
            keys = keys | {"decks": decks, "removed": {"T": 12 * decks}}
        chances, counts = self.chances(keys), self.scenario(keys).rules.counts  # type: ignore[attr-defined]
        shares = {upcard: held / sum(counts) for upcard, held in zip(UPCARDS, counts, strict=True)}
        if any(cell.row in FACES for cell in cells):
            shares |= dict.fromkeys(("10", *FACES), shares["10"] / 4)

        def claim(cell: Cell) -> Claim:
            upcard, share = "10" if cell.row in FACES else cell.row, shares[cell.row]
            row = {outcome: chances.get((upcard, outcome), 0) for outcome in OUTCOMES}
            if mistake == AS_21:
                row |= {"21": row["21"] + row["blackjack"], "blackjack": 0}
            if mistake == LEFT_OUT or cell.measure.endswith(PEEKED):
                plays_on = 1 - row["blackjack"]
                row = {outcome: chance / (plays_on or 1) for outcome, chance in row.items()} | {
                    "blackjack": 0
                }
                share *= plays_on
            exact, span = (
                row[cell.measure.removesuffix(PEEKED)],
                (cell.value - cell.rounding, cell.value + cell.rounding),
            )
            if cell.trials:
                return Claim(*span, exact, cell.trials)
            if mistake == OF_ALL_DEALS:
                return Claim(*span, exact * share, self.trials)
            return Claim(*span, exact, self.trials, share)

        return list(map(claim, cells))

    def place(self, cell: Cell) -> Values:
        return {"upcard": cell.row}


def _is_graded(entry: Entry, table: Table, words: Vocabulary) -> bool:
    return bool(words.column(entry.column)) if table.has_header else int(entry.column) < len(OUTCOMES)


def _rows(table: Table) -> Iterator[tuple[dict[str, str], str]]:
    """Each upcard that the rows could stand for, and the words for that."""
    rows = list(dict.fromkeys(entry.row for entry in table.entries))
    if table.has_labels:
        yield {row: row for row in rows}, ""
        return
    if len(rows) not in (len(UPCARDS), len(UPCARDS) + len(FACES)):
        raise UserError(
            f"line {table.entries[0].line} starts a grid of {counted(len(rows), 'row')} with no upcards; "
            "give all ten, or start each row with its upcard"
        )
    ace, *others = (*UPCARDS, *FACES)[: len(rows)]
    yield dict(zip(rows, (ace, *others), strict=True)), "the ace first"
    yield dict(zip(rows, (*others, ace), strict=True)), "the ace last"
    yield dict(zip(rows, (ace, *reversed(others)), strict=True)), "from the ace down"


def _columns(table: Table, words: Vocabulary) -> Iterator[tuple[dict[str, str], str]]:
    """Each outcome that the columns could stand for. Without blackjacks, a grid may be of after the peek."""
    columns = list(dict.fromkeys(entry.column for entry in table.entries if _is_graded(entry, table, words)))
    if table.has_header:
        orders = [({column: words.column(column) or "" for column in columns}, "")]
    else:
        fitting = dict.fromkeys(order for order in _ORDERS if len(order) == len(columns))
        orders = [
            (dict(zip(sorted(columns), order, strict=True)), f"columns {' '.join(order)}")
            for order in fitting
        ]
    for outcomes, said in orders:
        yield outcomes, said
        if set(outcomes.values()) <= set(OUTCOMES[:-1]):
            peeked = {column: outcome + PEEKED for column, outcome in outcomes.items()}
            yield peeked, ", ".join(filter(None, (said, "after the peek")))
