"""Run the workflow from anywhere, and set up a folder to run it in."""

import argparse
import sys
from pathlib import Path

from sim.config.reading import read_yaml
from sim.core.errors import UserError
from sim.store import files, layout

STARTERS = ("config/config.yaml", "config/schema.json", "profiles/slurm/config.yaml")


def command(options: list[str]) -> list[str]:
    """Snakemake on the installed workflow: on all cores, unless the options say where jobs run."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--configfile", "--configfiles", nargs="*", default=[])
    parser.add_argument(
        "--cores", "-c", "--jobs", "-j", "--profile", "--executor", "-e", nargs="?", const="all"
    )
    known, _ = parser.parse_known_args(options)
    for path in known.configfile:  # Snakemake would read it first, and word its faults less well
        try:
            if not isinstance(read_yaml(Path(path)), dict):
                raise ValueError("a config is a mapping, with a list of scenarios under the key scenarios")
        except ValueError as error:
            raise UserError(f"{path}: {error}") from None
    cores = [] if known.cores else ["--cores", "all"]
    return [
        sys.executable,
        "-P",
        "-m",
        "snakemake",
        *cores,
        "--snakefile",
        str(layout.PROJECT / "Snakefile"),
        *options,
    ]


def init(folder: Path) -> list[Path]:
    paths = [folder / name for name in STARTERS]
    for path in paths:
        if path.exists():
            raise UserError(f"{path} exists already; nothing was written")
    for name in STARTERS:
        files.write(folder / name, (layout.PROJECT / name).read_bytes())
    return paths
