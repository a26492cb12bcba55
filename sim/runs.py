"""A run's hold on its output folder, and its record: all that differs between two runs of one config."""

import csv
import json
import re
import socket
import subprocess
import sys
from contextlib import suppress
from datetime import UTC, datetime
from importlib.metadata import distribution, version
from pathlib import Path
from typing import IO, Any

from sim import files, layout
from sim.code import versions
from sim.errors import UserError
from sim.locks import lock
from sim.planning.plan import Plan


def hold(output: Path) -> IO[str]:
    """Keep other runs out of the folder until the returned file is closed, or this process dies."""
    try:
        output.mkdir(parents=True, exist_ok=True)
        return lock(output / ".lock", wait=False)
    except BlockingIOError:
        raise UserError(f"another run is using {output}; wait for it, or choose another output") from None
    except OSError as error:
        raise UserError(f"cannot lock {output}: {error.strerror}") from None


class Run:
    def __init__(self, plan: Plan) -> None:
        self.output, config, started = plan.config.output, plan.config, datetime.now(UTC)
        self._held = hold(self.output)
        for partial in files.partials(self.output):
            partial.unlink(missing_ok=True)
        self._path = self.output / "runs" / f"{started:%Y-%m-%dT%H%M%S.%fZ}.json"
        self._record = {
            "format": files.FORMAT,
            "started": started.isoformat(timespec="seconds"),
            "outcome": "unfinished",
            "host": socket.gethostname(),
            "command": sys.argv[1:],
            **commit(),
            "code": _code(plan),
            "versions": versions() | {"snakemake": version("snakemake")},
            "config_file": config.file,
            "config": {"formats": config.formats, "scenarios": [each.values() for each in config.scenarios]},
            "recipes": list(plan.recipes),
        }
        files.write(self._path, files.json_bytes(self._record))

    def finish(self, outcome: str, logs: list[str]) -> None:
        for log in self.output.glob(
            "logs/*.log"
        ):  # Snakemake leaves an empty one for each job that went well
            if not log.stat().st_size:
                log.unlink()
        logged = "".join(Path(log).read_text("utf-8", "replace") for log in logs)
        self._record |= {
            "outcome": outcome,
            "finished": datetime.now(UTC).isoformat(timespec="seconds"),
            "cluster_jobs": list(dict.fromkeys(re.findall(r"submitted with SLURM jobid (\w+)", logged))),
        }
        files.write(self._path, files.json_bytes(self._record))


def closing_words(output: Path) -> str:
    """Any disagreement with the exact values, and where the report is."""
    lines = []
    with suppress(FileNotFoundError), (output / layout.CHECKS).open(encoding="utf-8") as checks:
        lines = [
            f"WARNING: {row['scenario']} disagrees with its exact values "
            f"(worst z {float(row['worst_z']):.1f})"
            for row in csv.DictReader(checks)
            if row["verdict"] == "disagrees"
        ]
    if (output / layout.REPORT).exists():
        lines.append(f"The report is {output / layout.REPORT}")
    return "\n".join(lines)


def commit() -> dict[str, Any]:
    """The commit of the checkout, or of the git URL that the package was installed from."""
    if (layout.PROJECT / ".git").exists():
        with suppress(OSError, subprocess.CalledProcessError):
            return {"commit": _git("rev-parse", "HEAD"), "dirty": bool(_git("status", "--porcelain"))}
    elif layout.PROJECT.name == "bundled":
        origin = json.loads(distribution("cardodds").read_text("direct_url.json") or "{}")
        return {"commit": origin.get("vcs_info", {}).get("commit_id"), "dirty": None}
    return {"commit": None, "dirty": None}


def _git(*arguments: str) -> str:
    command = ["git", "-C", str(layout.PROJECT), *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()


def _code(plan: Plan) -> dict[str, dict[str, str]]:
    code: dict[str, dict[str, str]] = {}
    for recipe in plan.recipes.values():
        game = "all" if recipe["name"] == "_all" else recipe["scenarios"][0]["game"]
        code.setdefault(game, {}).update(recipe["code"])
    return code
