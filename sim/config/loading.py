"""From a config file to checked scenarios. Every mistake becomes a UserError before any job starts."""

import math
import os
from dataclasses import replace
from pathlib import Path
from typing import Any

from sim.config import sweeps
from sim.config.models import MOST_SCENARIOS, MOST_TRIALS, Config, ScenarioKeys, TopKeys
from sim.config.reading import read_yaml
from sim.core import values
from sim.core.errors import UserError
from sim.core.keys import Values
from sim.core.mistakes import read_keys, refuse_unknown, suggestion, within
from sim.games import GAMES, game_named
from sim.games.base import GameRules
from sim.games.scenario import FigureKeys, Scenario
from sim.store import layout

DEFAULT = Path("config/config.yaml")


def load(path: Path | None = None, overrides: Values | None = None) -> Config:
    """Read `path`, or else this folder's config/config.yaml, or else the built-in one."""
    default = DEFAULT if DEFAULT.exists() else layout.PROJECT / DEFAULT
    path = path or default
    try:
        with within("--config"):
            refuse_unknown(overrides or {}, TopKeys.model_fields)
            read_keys(TopKeys, overrides or {})
        with within(str(path)):
            is_default = path.resolve() == default.resolve()
            config = resolve(read_yaml(path), Path("results", "" if is_default else path.stem), overrides)
            check_spots(config)
    except ValueError as error:
        raise UserError(str(error)) from None
    return replace(
        config, file=os.path.relpath((DEFAULT if is_default else path).resolve(), config.output.resolve())
    )


def resolve(document: Any, output: Path = Path(), overrides: Values | None = None) -> Config:
    """The config in a YAML or JSON document, or a ValueError. `output` is used if it names none."""
    if not isinstance(document, dict):
        raise ValueError("a config is a mapping, with a list of scenarios under the key scenarios")
    refuse_unknown(document, [*TopKeys.model_fields, "scenarios"])
    top = read_keys(TopKeys, document | (overrides or {}))
    listed = document.get("scenarios")
    if not isinstance(listed, list) or not listed:
        raise ValueError("scenarios must be a list of one or more, each starting with a dash: - name: ...")
    scenarios: list[Scenario] = []
    room = MOST_SCENARIOS
    for place, keys in enumerate(listed, 1):
        with within(f"scenario {keys['name']!r}" if _has_name(keys) else f"scenario {place}"):
            scenarios.append(_scenario(keys, top))
        if (room := room - max(len(scenarios[-1].members), 1)) < 0:
            raise ValueError(f"a config may have at most {MOST_SCENARIOS} scenarios, with sweeps spread out")
    config = Config(_output(top.output or str(output)), top.formats, tuple(scenarios))
    _check_names(config)
    for scenario in scenarios:
        with within(f"scenario {scenario.name!r}: compare_with is {scenario.compare_with!r}"):
            _check_comparison(config, scenario)
    return config


def check_spots(config: Config) -> None:
    """The checks that are too dear to repeat in every job."""
    for scenario in config.simulated:
        with within(f"scenario {scenario.name!r}"):
            scenario.rules.check()


def _has_name(keys: Any) -> bool:
    return isinstance(keys, dict) and isinstance(keys.get("name"), str) and 0 < len(keys["name"]) < 200


def _scenario(keys: Any, top: TopKeys) -> Scenario:
    if not isinstance(keys, dict):
        raise ValueError("give keys such as name: and game:, each with a space after its colon")
    if not {"name", "game"} <= set(keys):  # a misspelt key is the likelier cause
        rule_keys = (key for game in GAMES for key in game_named(game).rules.model_fields)
        refuse_unknown(keys, dict.fromkeys([*ScenarioKeys.model_fields, *rule_keys]))
    own = read_keys(ScenarioKeys, keys)
    game = game_named(own.game)
    model: type[GameRules] = game.rules
    refuse_unknown(keys, [*ScenarioKeys.model_fields, *model.model_fields])
    with within("figure"):
        refuse_unknown(own.figure or {}, FigureKeys.keys_for(game))
        figure = read_keys(FigureKeys, own.figure or {})

    with within("sweep"):
        members = sweeps.swept_rules(model, keys, own.sweep) if own.sweep else {}
    rule_sets, seeds = list(members.values()) or [read_keys(model, keys)], own.seeds or top.seeds or ()
    scenario = Scenario(
        name=own.name,
        game=own.game,
        rules=rule_sets[0],
        trials=_trials(own, rule_sets, len(seeds)),
        seeds=seeds,
        shard_trials=own.shard_trials,
        exact=own.exact,
        compare_with=own.compare_with,
        figure=figure,
        sweep=own.sweep or {},
    )
    with within("sweep"):
        return sweeps.with_members(scenario, members) if members else scenario


def _trials(own: ScenarioKeys, rule_sets: list[GameRules], seeds: int) -> int:
    """For each seed. Chosen before the run, since stopping once an interval looks narrow would bias it."""
    game = game_named(own.game)
    if own.precision is None:
        if own.trials == 0:
            _require_solver(own, rule_sets)
        return game.TRIALS if own.trials is None else own.trials
    if own.trials is not None:
        raise ValueError("precision stands instead of trials; remove one of them")
    trials = math.ceil(max(game.trials_for(rules, own.precision) for rules in rule_sets) / seeds)
    if trials > MOST_TRIALS:
        raise ValueError(
            f"precision is {own.precision:g}, which needs {trials:,} trials for each seed; "
            f"the limit is {MOST_TRIALS:,}, so give more seeds or ask for less"
        )
    return trials


def _require_solver(own: ScenarioKeys, rule_sets: list[GameRules]) -> None:
    game = game_named(own.game)
    if not own.exact:
        raise ValueError(
            "trials is 0 and exact is false, which leaves nothing to compute; remove one of them"
        )
    for rules in rule_sets:
        if not game.solution(rules):
            raise ValueError(f"trials is 0, which asks for exact values alone, but {game.unsolved(rules)}")


def _output(typed: str) -> Path:
    output = Path(typed).expanduser()
    if output.parts[:1] == ("results",) and {part.lower() for part in output.parts[1:2]} & layout.OWN:
        raise ValueError(f"output is {typed!r}, which results/ itself uses; rename the file or set output")
    if "{" in typed or "}" in typed:
        raise ValueError(f"output is {typed!r}, and Snakemake expands braces; rename the file or set output")
    if any(path.exists() and not path.is_dir() for path in (output, *output.parents)):
        raise ValueError(f"output is {typed!r}, but a file is in the way; give a folder")
    return output


def _check_names(config: Config) -> None:
    names = [each.name for scenario in config.scenarios for each in (scenario, *scenario.members)]
    with within("name"):  # macOS and Windows take names that differ only in case for one file
        values.distinct(name.casefold() for name in names)


def _check_comparison(config: Config, scenario: Scenario) -> None:
    if scenario.compare_with is None:
        return
    other = config.other(scenario)
    if other is None or other.game != scenario.game or other is scenario:
        names = [
            each.name for each in config.simulated if each.game == scenario.game and each is not scenario
        ]
        raise ValueError(
            f"give another {scenario.game} scenario, or one member of a sweep"
            f"{suggestion(scenario.compare_with, names)}; there are: {', '.join(names[:10]) or 'none'}"
        )
    if not any(_rows(each) & _rows(other) for each in scenario.members or [scenario]):
        raise ValueError(f"the two have no {' and '.join(scenario.rules.rows())} in common")


def _rows(scenario: Scenario) -> set[tuple[Any, ...]]:
    return set(zip(*scenario.rules.rows().values(), strict=True))
