"""From a file's text to its verdict, and to what would explain a bad one."""

import re
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter

import numpy as np

from sim import compute
from sim.core.errors import UserError
from sim.core.keys import Values
from sim.core.wording import counted, listing, shortened, spans
from sim.games import game_named
from sim.grading import chance, layouts
from sim.grading.cells import Grid, Reading
from sim.grading.dealer import Dealer
from sim.grading.exercise import Exercise, Suspect
from sim.grading.holdem import Holdem
from sim.grading.patterns import Patterns
from sim.grading.tables import Found, Table, Vocabulary, find_tables

EXERCISES = (Dealer, Holdem, Patterns)
_EXACT = re.compile(r"^Exact, |; exact$")
EXPECTED = """holds no grid that can be graded. Expected, as text, CSV or TSV, one of:
  a dealer grid: rows of upcard, 17 to 21, bust and blackjack, as in  A .13 .13 .13 .13 .05 .12 .31
  a hold'em grid: 13 × 13, or a row for each hand, as in  AKs 66.2%
  a list of pattern chances, as in  flush 0.00198"""


@dataclass(frozen=True)
class Fit:
    """A file's grids, each in the reading that suits a suspect best."""

    suspect: Suspect
    keys: Values
    readings: list[Reading]
    exact: np.ndarray
    z: np.ndarray

    @property
    def holds(self) -> bool:
        return bool(np.abs(self.z).max() <= chance.limit(len(self.z)))


@dataclass(frozen=True)
class Grade:
    game: str
    rules: str  # that it was held against, in words
    read_as: list[str]
    checked: int
    worst_z: float
    limit: float
    cells: list[Values]  # that chance cannot explain, from the worst
    fits: Values | None  # the keys of the rules that fit best; None if none does
    changes: Values  # those of them that were not asked for
    mistake: str | None
    notes: list[str]

    @property
    def verdict(self) -> str:
        return "disagrees" if self.cells else "agrees"


class Grader:
    """Grades any number of files by the same keys, and solves each set of rules once."""

    def __init__(self, keys: Values, trials: int, progress: compute.Progress = compute.quietly) -> None:
        self.exercises = [kind(keys, trials, progress) for kind in EXERCISES]

    def grade(self, content: str) -> Grade:
        exercise, words, found = self._recognised(content)
        _refuse_foreign_keys(exercise)
        grids = exercise.grids(_without_exact(found.tables), words)
        if not grids:
            raise UserError(EXPECTED)
        keys = exercise.asked(grids)
        asked = _fit(exercise, grids, keys, Suspect())
        best = asked if asked.holds else _nearest_other(exercise, grids, keys)
        # Where something else explains the file, that also shows how the file is to be read.
        if best and best is not asked:
            asked = _fit(exercise, [[reading] for reading in best.readings], keys, Suspect())
        return Grade(
            game=exercise.GAME,
            rules=exercise.scenario(keys).rules.describe(),
            read_as=list(dict.fromkeys(reading.words for reading in asked.readings)),
            checked=len(asked.z),
            worst_z=float(np.abs(asked.z).max()),
            limit=chance.limit(len(asked.z)),
            cells=_unexplained(exercise, asked),
            fits=_keys_of(exercise, best) if best else None,
            changes=_single(best.suspect.changes) if best else {},
            mistake=best.suspect.mistake if best else None,
            notes=_notes(found, words, asked, exercise.trials),
        )

    def _recognised(self, content: str) -> tuple[Exercise, Vocabulary, Found]:
        """What looks like an aside stays where a header names it, or where it is a row's only value."""
        text = "\n".join(content.splitlines())
        tries = map(self._likeliest, dict.fromkeys((layouts.without_asides(text), text)))
        exercise, words, found = max(tries, key=lambda each: (each[2].rows, -len(each[2].faults)))
        if not found.numbers:
            raise UserError(EXPECTED)
        if found.faults:
            raise UserError(found.faults[0])
        return exercise, words, found

    def _likeliest(self, text: str) -> tuple[Exercise, Vocabulary, Found]:
        """The game and the layout that make sense of the most numbers."""
        ways = layouts.parted(text)
        tries = (
            (place, exercise, words, find_tables(lines, words))
            for exercise in self.exercises
            for words in exercise.WORDS
            for place, lines in enumerate(layouts.arranged(ways, words))
        )
        return max(tries, key=lambda each: (each[3].numbers, -len(each[3].faults), -each[0]))[1:]


def _refuse_foreign_keys(exercise: Exercise) -> None:
    for key in exercise.keys.keys() - game_named(exercise.GAME).rules.model_fields.keys():
        raise UserError(f"holds a grid of {exercise.GAME}, which has no --{key.replace('_', '-')}")


def _without_exact(tables: list[Table]) -> list[Table]:
    """The product's own grids follow their estimates with the exact values."""
    return [table for table in tables if not any(map(_EXACT.search, table.heading[-2:]))] or tables


def _fit(exercise: Exercise, grids: list[Grid], asked: Values, suspect: Suspect) -> Fit:
    keys = asked | suspect.changes
    readings, claims = [], []
    for grid in grids:
        ways = [
            (each, exercise.claims(each.cells, keys, suspect.mistake))
            for each in exercise.readings(grid, keys)
        ]
        # By the logarithm, a few wild cells do not outweigh many that suit a reading.
        reading, its_claims = min(
            ways, key=lambda way: np.log(np.hypot(1, chance.rough_sizes(way[1]))).mean()
        )
        readings.append(reading)
        claims += its_claims
    return Fit(suspect, keys, readings, np.array([claim.exact for claim in claims]), chance.z_scores(claims))


def _nearest_other(exercise: Exercise, grids: list[Grid], keys: Values) -> Fit | None:
    """Of the suspects that fit and depart least from what was asked, the one that fits best."""
    departures = attrgetter("departures")
    for _, suspects in groupby(sorted(exercise.suspects(keys, grids), key=departures), departures):
        fits = []
        for suspect in suspects:
            with suppress(UserError):  # the other keys may rule it out, as removed cards do an infinite shoe
                fits.append(_fit(exercise, grids, keys, suspect))
        if holding := [fit for fit in fits if fit.holds]:
            return min(holding, key=lambda fit: fit.z @ fit.z)
    return None


def _unexplained(exercise: Exercise, fit: Fit) -> list[Values]:
    cells = [cell for reading in fit.readings for cell in reading.cells]
    rows = [
        exercise.place(cell)
        | {"measure": cell.measure, "printed": cell.printed, "estimate": cell.value}
        | {"exact": exercise.as_printed(cell, exact), "z": z}
        for cell, exact, z in zip(cells, fit.exact.tolist(), fit.z.tolist(), strict=True)
        if abs(z) > chance.limit(len(cells))
    ]
    return sorted(rows, key=lambda row: -abs(row["z"]))


def _keys_of(exercise: Exercise, fit: Fit) -> Values:
    """As a config would give them, less those that only say which rows there are or what else to work out."""
    keys = exercise.scenario(fit.keys).rules.values("hands", "questions", "penetration")
    if exercise.PART in keys:
        keys[exercise.PART] = sorted({reading.cells[0].part or 0 for reading in fit.readings})
    return _single({key: value for key, value in keys.items() if value})


def _single(keys: Values) -> Values:
    return {
        key: value[0] if isinstance(value, list) and len(value) == 1 else value for key, value in keys.items()
    }


def _notes(found: Found, words: Vocabulary, fit: Fit, trials: int) -> list[str]:
    notes = []
    for lack, numbers in (("a known label", found.skipped), ("a value", found.blanks)):
        if numbers := sorted(set(numbers)):
            lines = f"line{'s' * (len(numbers) > 1)} {shortened(spans(numbers), 60)}"
            notes.append(f"Not graded, for want of {lack}: {lines}")
    if columns := found.unknown_columns(words):
        notes.append(f"Not graded, for want of a known header: {shortened(listing(map(repr, columns)), 60)}")
    rows = {cell.row: cell.trials or 0 for cell in fit.readings[0].cells}
    if len(rows) >= 10 and (deals := sum(rows.values())) not in (0, trials):
        notes.append(f"Its counts add up to {counted(deals, 'deal')}, not {trials:,}, and are graded so")
    return notes
