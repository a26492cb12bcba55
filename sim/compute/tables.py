"""From counts and exact values to tables, grids and whole studies."""

import textwrap
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import polars as pl

from sim.compute.counting import counts, pooled
from sim.compute.progress import Progress, quietly
from sim.compute.solving import solve
from sim.core.stats import with_exact
from sim.games.base import Task
from sim.games.scenario import Scenario
from sim.games.study import Study, under_swept_keys


def tabulate(scenario: Scenario, counts: pl.DataFrame, exact: pl.DataFrame | None) -> pl.DataFrame:
    return with_exact(scenario.played.measures().estimates(scenario.rules, pooled(scenario, counts)), exact)


def assemble(
    scenario: Scenario, counts: pl.DataFrame, solved: Callable[[Task], pl.DataFrame], further: bool = True
) -> Study:
    """The scenario's table and its `further` ones, from its counts and its tasks' tables."""
    solution = scenario.solution()
    table = tabulate(scenario, counts, solved(solution) if solution else None)
    if not further:
        return Study(scenario, table, {})
    details = {name: solved(task) for name, task in scenario.details().items()}
    for name, task in scenario.breakdowns().items():
        exact = solved(task) if task else None
        details[name] = scenario.played.breakdown(scenario.rules, name, pooled(scenario, counts), exact)
    return Study(scenario, table, details)


def study(
    scenario: Scenario,
    other: Scenario | None = None,
    progress: Progress = quietly,
    further: bool = True,
    simulate: Callable[[Scenario, Progress, Scenario | None], pl.DataFrame] = counts,
) -> Study:
    """All of a scenario or a sweep, and of the one that it is compared with."""

    def alone(each: Scenario, further: bool) -> Study:
        if each.members:
            return Study(
                each, under_swept_keys(each, [alone(member, False).table for member in each.members]), {}
            )
        solved = solve(each.game, *each.tasks(further), progress=progress)
        return assemble(each, simulate(each, progress, None), solved, further)

    joints = {
        each.name: pooled(each, simulate(each, progress, other)) for each in scenario.paired_with(other)
    }
    return replace(alone(scenario, further), other=alone(other, further) if other else None, joints=joints)


def table(scenario: Scenario, progress: Progress = quietly) -> pl.DataFrame:
    return study(scenario, None, progress, further=False).table


def grids(scenario: Scenario, table: pl.DataFrame) -> str:
    """A heading, the estimates as plain text, and then the exact values."""
    seeds = [f"Seeds: {', '.join(map(str, scenario.seeds))}"] if scenario.trials else []
    wrap = partial(textwrap.fill, width=80, break_on_hyphens=False, break_long_words=False)
    heading = "".join(f"{wrap(line)}\n" for line in (scenario.name, scenario.rules.describe(), *seeds))
    game = scenario.played
    exact = (
        game.exact_grids(scenario.rules, table) if table["exact"].count() and not scenario.format_1 else []
    )
    estimates = game.measures().grids(scenario.rules, table) if scenario.trials or not exact else []
    return "\n".join([heading, *estimates, *exact])
