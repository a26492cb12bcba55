"""Pieces of tasks, such as solving a game: one job each, filed under a digest of all that it uses."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from sim.code import code_digest
from sim.config.models import Scenario
from sim.digests import digest
from sim.games.base import Task, Values

STORE = {"exact": "solved", "questions": "answers"}


@dataclass(frozen=True)
class Piece:
    game: str
    task: Task
    arguments: Values

    @cached_property
    def needs(self) -> list["Piece"]:
        return [piece for need in self.task.needs for piece in pieces_of(self.game, need)]

    @cached_property
    def header(self) -> Values:
        return {
            "kind": self.task.module,
            "game": self.game,
            "function": self.task.function,
            "rules": self.task.rules,
            "arguments": self.arguments,
            "code": code_digest(self.game, self.task.module),
            "needs": [piece.path for piece in self.needs],
        }

    @cached_property
    def path(self) -> str:
        return f"{STORE[self.task.module]}/{self.game}/{self.task.function}.{digest(self.header)}.parquet"

    @property
    def seconds(self) -> float:
        return self.task.seconds

    @property
    def megabytes(self) -> int:
        return self.task.megabytes

    def with_all_needs(self) -> Iterator["Piece"]:
        yield self
        for need in self.needs:
            yield from need.with_all_needs()


def pieces_of(game: str, task: Task) -> list[Piece]:
    return [Piece(game, task, arguments) for arguments in task.pieces]


def solution_of(scenario: Scenario) -> list[Piece]:
    task = scenario.rules.solution() if scenario.exact else None
    return pieces_of(scenario.game, task) if task else []


def details_of(scenario: Scenario) -> dict[str, list[Piece]]:
    """The further tables that the scenario publishes, by the name of the function that makes each."""
    tasks = [] if scenario.members else scenario.rules.details(scenario.seeds, scenario.trials)
    return {task.function: pieces_of(scenario.game, task) for task in tasks}
