"""A scenario with its published tables: what figures and the report are drawn from."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import polars as pl

from sim import layout, storage
from sim.config.models import Config, Scenario
from sim.planning.products import figure_names
from sim.planning.tasks import details_of
from sim.stats import difference
from sim.wording import counted


@dataclass(frozen=True, eq=False)
class Study:
    scenario: Scenario
    table: pl.DataFrame
    details: dict[str, pl.DataFrame]
    other: "Study | None" = None  # the one that it is compared with

    @classmethod
    def load(cls, config: Config, scenario: Scenario, compared: bool = True) -> "Study":
        name, other = scenario.name, config.other(scenario) if compared else None
        details = {
            each: storage.read(config.output / layout.detail(name, each)) for each in details_of(scenario)
        }
        table = storage.read(config.output / layout.table(name))
        return cls(scenario, table, details, cls.load(config, other, compared=False) if other else None)

    @property
    def name(self) -> str:
        return self.scenario.name

    @property
    def rules(self) -> Any:
        return self.scenario.rules

    @property
    def trials(self) -> int:
        """Over all seeds."""
        return self.scenario.trials * len(self.scenario.seeds)

    def sample(self, noun: str, each: str = "", compared: bool = False) -> str:
        """`2,000 trials a hand`, and if `compared`, the other side's number."""
        against = f" against {self.that.trials:,}" if compared else ""
        return f"{counted(self.trials, noun)} {each}".strip() + against

    @property
    def that(self) -> "Study":
        assert self.other is not None
        return self.other

    @cached_property
    def difference(self) -> pl.DataFrame:
        return difference(self.table, self.that.table)

    @cached_property
    def members(self) -> list["Study"]:
        keys = list(self.scenario.sweep)
        tables = self.table.partition_by(keys, include_key=False) if keys else []
        return [Study(member, table, {}) for member, table in zip(self.scenario.members, tables, strict=True)]

    @property
    def figures(self) -> list[str]:
        return figure_names(self.scenario, self.other.scenario if self.other else None)

    @cached_property
    def data(self) -> dict[str, str]:
        """The digest of each table that it holds, under the path of its CSV file."""
        frames = {layout.table(self.name, "csv"): self.table}
        frames |= {layout.detail(self.name, each, "csv"): frame for each, frame in self.details.items()}
        return {path: storage.csv_digest(frame) for path, frame in frames.items()} | (
            self.other.data if self.other else {}
        )
