"""How `cardodds run` learns what the workflow that it started has to do."""

import json
import os
from pathlib import Path

from sim.pipeline.plan import Job, Plan
from sim.store import files

VARIABLE = "CARDODDS_NOTE"  # the file to write


def is_watched() -> bool:
    return VARIABLE in os.environ


def tell(plan: Plan, jobs: list[Job]) -> None:
    """Each job is done once its file exists."""
    if is_watched():
        note = {
            "folder": str(Path.cwd()),
            "output": str(plan.config.output),
            "report": plan.report.recipe_path,
            "jobs": [[job.path, job.stage, job.seconds] for job in jobs],
        }
        files.write(Path(os.environ[VARIABLE]), json.dumps(note).encode())
