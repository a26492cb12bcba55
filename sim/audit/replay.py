"""Make a figure again from its recipe alone, by the same workflow, and compare data and picture."""

import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

import yaml

from sim.audit import pictures
from sim.audit.chain import code_differences, version_notes
from sim.audit.findings import Findings
from sim.config.loading import check_spots, resolve
from sim.config.models import Config
from sim.core.errors import UserError
from sim.core.keys import Values
from sim.games.saving import render
from sim.games.study import Study
from sim.pipeline import launch
from sim.pipeline.plan import Plan
from sim.pipeline.products import figure_names
from sim.pipeline.summary import size


def replay(path: Path, recipe: Values, findings: Findings, announce: Callable[[str], None]) -> None:
    with tempfile.TemporaryDirectory(prefix="cardodds-replay-") as folder:
        config = _config(path, recipe, Path(folder, "results"))
        scenario, plan = config.scenarios[0], Plan(config)
        differences = code_differences(scenario.game, recipe["code"])
        findings.notes += [f"the {stage} code differs: {how}" for stage, how in differences.items()]
        findings.notes += version_notes(recipe["versions"])
        announce(f"Replaying {size(plan, list(plan.tables.values()))}.")
        _make_tables(plan, Path(folder))
        study, kind = Study.load(config, scenario), pictures.kind_of(path)
        # The recorded recipe goes in again, so that the id in the corner is the same whatever is installed.
        redrawn = pictures.picture(render(study, recipe, kind), kind)
    same_picture = redrawn is not None and redrawn == pictures.picture(path.read_bytes(), kind)
    if study.data == recipe["data"]:
        findings.add("replay", "the numbers match")
    else:
        findings.add("replay", "data", "the numbers differ from those that the figure was drawn from")
    if same_picture:
        findings.add("replay", "the picture matches")
    else:
        findings.add("replay", "picture", "it differs from the one drawn again")


def _config(path: Path, recipe: Values, output: Path) -> Config:
    """A recipe is data from anywhere: it passes every check that a config does."""
    try:
        config = resolve({"scenarios": recipe.get("scenarios")}, output)
        check_spots(config)
        if recipe["figure"] not in figure_names(config.scenarios[0], config.other(config.scenarios[0])):
            raise ValueError(f"its scenario has no figure named {recipe['figure']!r}")
    except ValueError as error:
        raise UserError(f"the recipe in {path} is not valid: {error}") from None
    return config


def _make_tables(plan: Plan, folder: Path) -> None:
    document = {"output": "results", "scenarios": [scenario.values() for scenario in plan.config.scenarios]}
    (folder / "replay.yaml").write_text(yaml.safe_dump(document, sort_keys=False), "utf-8")
    targets = [f"results/{table.receipt_path}" for table in plan.tables.values()]
    command = launch.command([*targets, "--configfile", str(folder / "replay.yaml")])
    run = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if run.returncode:
        raise UserError(f"the replay failed:\n{run.stderr[-3000:]}")
