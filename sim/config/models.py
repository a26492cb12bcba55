"""The keys that every config and scenario has, and what they resolve to."""

import math
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import model_validator

from sim.config import values
from sim.games import GAMES
from sim.games.base import GameRules, Keys, Values

MOST_TRIALS = 10**12  # times MOST_SEEDS, still a whole number that a float holds exactly
MOST_SEEDS = 1000
LARGEST_SEED = 2**63 - 1
MOST_SCENARIOS = 500
MOST_PIXELS = 80_000_000
LONGEST_NAME = 150
FORMATS = ("png", "svg", "pdf")
_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


def read_name(value: Any) -> str:
    name = unicodedata.normalize("NFC", values.text(value))
    if not re.fullmatch(r"[^\W_][\w.+-]*", name) or len(name.encode()) > LONGEST_NAME:
        raise ValueError(
            f"it is no safe file name; give up to {LONGEST_NAME} letters, digits and _ . + -, "
            "starting with a letter or digit"
        )
    if _DEVICES.fullmatch(name) or name.lower().endswith((".", ".csv", ".parquet")):
        raise ValueError(
            "it is no safe file name: it is reserved on Windows, or ends in a dot or a file type"
        )
    return name


def _read_formats(value: Any) -> tuple[str, ...]:
    typed = re.findall(r"[^\s,;.]+", " ".join(map(values.text, values.items(value))))
    chosen = values.distinct(values.read_choice(word, FORMATS) for word in typed)
    return tuple(sorted(chosen, key=FORMATS.index))


def _read_output(value: Any) -> str:
    if values.text(value).lower() in ("~", "null"):
        raise ValueError("YAML means nothing by that; give a folder, or remove the key")
    if re.search(r"[{}\\\x00-\x1f]", values.text(value)):
        raise ValueError("give a folder with / between its parts, and no braces, which Snakemake expands")
    return values.text(value)


def _read_title(value: Any) -> str:
    title = " ".join(values.text(value).split())
    if len(title) > 200 or re.search(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", title):
        raise ValueError("give a line of up to 200 characters, with no control characters")
    return title


def _read_size(value: Any) -> tuple[float, ...]:
    typed = re.findall(r"[^\s,x×X]+", " ".join(map(values.text, values.items(value))))
    inches = tuple(float(values.decimal(side) or 0) for side in typed)
    if len(inches) != 2 or not all(3 <= side <= 30 for side in inches):
        raise ValueError("give a width and a height, each from 3 to 30 inches, such as [10, 8]")
    return inches


Seeds = Annotated[tuple[int, ...] | None, values.wholes(0, LARGEST_SEED, MOST_SEEDS)]
Trials = Annotated[int | None, values.whole(1, MOST_TRIALS)]


class TopKeys(Keys):
    """Keys at the top of the file, beside the list of `scenarios`."""

    seeds: Seeds = (1,)
    """Each seed is one full, independent repeat. Up to 1,000 whole numbers from 0 to 2^63 − 1."""
    output: Annotated[str | None, values.Reads(_read_output, values.TEXT)] = None
    """The folder for results. Default: `results` for `config/config.yaml`, and `results/FILE` for
    another `FILE.yaml`."""
    formats: Annotated[tuple[str, ...], values.Reads(_read_formats, values.TEXTS)] = ("png",)
    """Figure formats: any of `png`, `svg` and `pdf`."""


class FigureKeys(Keys):
    """Keys under a scenario's `figure`. None of them causes a simulation."""

    title: Annotated[str | None, values.Reads(_read_title, values.TEXT)] = None
    """A line at the top of each of the scenario's figures."""
    size: Annotated[tuple[float, ...] | None, values.Reads(_read_size, values.TEXTS)] = None
    """Width and height, from 3 to 30 inches. Default: what suits each figure."""
    dpi: Annotated[int, values.whole(30, 600)] = 120
    """Dots per inch in PNG files, from 30 to 600."""
    suited: Annotated[str, values.choice("below", "above")] = "below"
    """For `holdem`: whether suited hands lie `below` or `above` the diagonal."""

    @staticmethod
    def keys_for(rules: type[GameRules]) -> list[str]:
        return ["title", "size", "dpi", *rules.FIGURE_KEYS]

    @model_validator(mode="after")
    def _fits_in_memory(self) -> Self:
        if self.size and math.prod(self.size) * self.dpi**2 > MOST_PIXELS:
            raise ValueError(f"size and dpi make more than {MOST_PIXELS:,} pixels; lower one of them")
        return self


class ScenarioKeys(Keys):
    """Keys of any scenario. Its game adds more."""

    name: Annotated[str, values.Reads(read_name, values.TEXT)]
    """The file name of its outputs: letters, digits and `_ . + -`."""
    game: Annotated[str, values.choice(*GAMES)]
    """One of the games below."""
    trials: Trials = None
    """Trials for each seed, up to 10^12. Each game says what they count, and has a default."""
    seeds: Seeds = None
    """Overrides the top-level list."""
    shard_trials: Trials = None
    """The most trials in one job. It never changes a result. Default: about 20 seconds of work."""
    exact: Annotated[bool, values.FLAG] = True
    """`false` leaves the `exact` column empty, and saves its cost."""
    compare_with: Annotated[str | None, values.Reads(read_name, values.TEXT)] = None
    """Another scenario of the same game. Adds a table and figures of differences, this minus that."""
    sweep: Annotated[Values | None, values.Reads(values.mapping, {"type": "object"})] = None
    """Rule keys with lists of values, such as `{decks: [1, 2, 6], soft_17: [stand, hit]}`: one
    scenario for each combination, and one table and figure for them all."""
    figure: Annotated[Values | None, values.Reads(values.mapping, {"type": "object"})] = None
    """How figures look: see the keys of `figure`."""


@dataclass(frozen=True)
class Scenario:
    """A scenario with every default filled in. A sweep has `members`, and the rules of the first."""

    name: str
    game: str
    rules: GameRules
    trials: int
    seeds: tuple[int, ...]
    shard_trials: int | None
    exact: bool
    compare_with: str | None
    figure: FigureKeys
    sweep: dict[str, list[Any]]
    members: tuple["Scenario", ...] = ()

    def values(self, looks: bool = True) -> Values:
        """The scenario as a config would give it; without `looks`, just what its table depends on."""
        keys = {"name": self.name, "game": self.game, "trials": self.trials, "seeds": list(self.seeds)}
        keys |= {"exact": self.exact} | self.rules.values(*self.sweep)
        if self.sweep:
            keys["sweep"] = self.sweep
        if looks:
            keys["figure"] = self.figure.values(
                *set(FigureKeys.model_fields) - set(FigureKeys.keys_for(type(self.rules)))
            )
            keys |= {"compare_with": self.compare_with} if self.compare_with else {}
        return keys


@dataclass(frozen=True)
class Config:
    output: Path
    formats: tuple[str, ...]
    scenarios: tuple[Scenario, ...]
    file: str = ""  # where it was read from, as seen from the output folder

    @property
    def simulated(self) -> list[Scenario]:
        """The scenarios, with each sweep's members in its place."""
        return [each for scenario in self.scenarios for each in scenario.members or [scenario]]

    def other(self, scenario: Scenario) -> Scenario | None:
        """The scenario that this one is compared with."""
        return next((each for each in self.simulated if each.name == scenario.compare_with), None)
