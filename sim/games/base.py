"""What the pipeline asks of a game's rules. Planning uses nothing else, so this stays light."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict

Values = dict[str, Any]


class Keys(BaseModel):
    """A group of config keys. Each field's docstring is its entry in the key reference."""

    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True, defer_build=True)

    def values(self, *without: str) -> Values:
        """The keys and their values, as a config would give them."""
        return self.model_dump(mode="json", exclude_none=True, exclude=set(without))


@dataclass(frozen=True)
class Task:
    """Work that is no shard: `function(rules, **piece, **needs)` of a game's module, which returns a table.

    Each piece is one job. Each need is passed under its function's name, with its pieces stacked.
    """

    module: str  # "exact" or "questions"
    function: str
    rules: Values
    pieces: list[Values] = field(default_factory=lambda: [{}])
    needs: list["Task"] = field(default_factory=list)
    seconds: float = 1  # CPU time of a piece
    megabytes: int = 400


class GameRules(Keys, ABC):
    """A game's own config keys, and what follows from them."""

    TRIALS: ClassVar[int]  # when the scenario gives none
    COUNTED: ClassVar[tuple[str, ...]]  # the kernel's columns, after `trials`
    UNSWEPT: ClassVar[tuple[str, ...]] = ()  # keys that make rows, or that are no rules
    NOT_BESIDE_SWEEP: ClassVar[tuple[str, ...]] = ()  # flags for work that only a plain scenario shows
    FIGURE_KEYS: ClassVar[tuple[str, ...]] = ()  # `figure` keys beyond those of every game
    DRAWN_FROM: ClassVar[dict[str, str]] = {}  # figures that show one of the `details`, and which
    CHAPTER: ClassVar[str]  # the module that writes the game's chapter of the report
    # For each stage, the files that it runs beside its own module and rules.py, from the game's folder.
    SOURCES: ClassVar[dict[str, tuple[str, ...]]] = {}

    @abstractmethod
    def describe(self) -> str:
        """The rules in a player's words."""

    @abstractmethod
    def rows(self) -> dict[str, list[Any]]:
        """The key columns of the counts."""

    @abstractmethod
    def trial_seconds(self) -> float:
        """Rough CPU time of one trial of one part."""

    @abstractmethod
    def solution(self) -> Task | None:
        """The task whose table has the key columns, `measure` and `exact`; None if no solver applies."""

    @abstractmethod
    def figures(self, compared_with: Self | None) -> list[str]:
        """Names of figures: `win.opponents-3` is drawn by `figures.win(study, opponents=3)`."""

    def parts(self) -> dict[str, Values]:
        """What is simulated apart: a label, and just the rules that its counts depend on."""
        return {"all": self.values()}

    def details(self, seeds: tuple[int, ...], trials: int) -> list[Task]:
        """Tasks whose tables are published beside the scenario's own."""
        return []

    def check(self) -> None:
        """Raise ValueError for faults that are too dear to look for again in every job."""
