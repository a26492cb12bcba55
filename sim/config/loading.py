"""From a config file to checked scenarios. Every mistake becomes a UserError before any job starts."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any

from sim import layout
from sim.config import sweeps, values
from sim.config.mistakes import read_keys, refuse_unknown, suggestion, within
from sim.config.models import MOST_SCENARIOS, Config, FigureKeys, Scenario, ScenarioKeys, TopKeys
from sim.config.reading import read_yaml
from sim.errors import UserError
from sim.games import GAMES, module
from sim.games.base import GameRules, Values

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
        rule_keys = (key for game in GAMES for key in module(game, "rules").Rules.model_fields)
        refuse_unknown(keys, dict.fromkeys([*ScenarioKeys.model_fields, *rule_keys]))
    own = read_keys(ScenarioKeys, keys)
    model: type[GameRules] = module(own.game, "rules").Rules
    refuse_unknown(keys, [*ScenarioKeys.model_fields, *model.model_fields])
    with within("figure"):
        refuse_unknown(own.figure or {}, FigureKeys.keys_for(model))
        figure = read_keys(FigureKeys, own.figure or {})

    def scenario(rules: GameRules) -> Scenario:
        trials, seeds = own.trials or model.TRIALS, own.seeds or top.seeds or ()
        return Scenario(
            *(own.name, own.game, rules, trials, seeds),
            *(own.shard_trials, own.exact, own.compare_with, figure, own.sweep or {}),
        )

    if not own.sweep:
        return scenario(read_keys(model, keys))
    with within("sweep"):
        members = sweeps.swept_rules(model, keys, own.sweep)
        return sweeps.with_members(scenario(next(iter(members.values()))), members)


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
