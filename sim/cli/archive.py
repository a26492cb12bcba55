"""The command `archive`."""

from collections.abc import Callable
from pathlib import Path

import click

from sim.cli.options import PlainMistakes
from sim.core.errors import UserError

NO_LICENCE = "Not stated; ask whoever published this archive."


@click.command(cls=PlainMistakes)
@click.argument("folder", default="results", type=click.Path(path_type=Path))
@click.option("--to", "target", required=True, type=click.Path(path_type=Path), metavar="FILE.zip")
@click.option("--license", "licence", default=NO_LICENCE, help="The terms of use, as an address or in words.")
def archive(folder: Path, target: Path, licence: str) -> None:
    """Pack results, config and code into one citable file.

    The file is a Workflow Run RO-Crate, which `cardodds audit FILE.zip` verifies. FOLDER, by default
    results, must pass its audit.

    \b
    Example:
      cardodds archive results --to study.zip
    """
    from sim.audit.archive import write
    from sim.audit.auditing import audit
    from sim.cli.waiting import watched

    if target.suffix.lower() != ".zip":
        raise UserError(f"--to is {str(target)!r}; give a name that ends in .zip")
    if target.exists():
        raise UserError(f"{target} exists already; give another name")
    if not folder.is_dir():
        raise UserError(f"{folder} is no folder; give the results folder of a finished run")

    def audit_and_write(tell: Callable[[str, float], None]) -> int:
        tell("Auditing", 0)
        findings = audit(str(folder), False, lambda words: None, quiet=True)
        for link in (link for link in findings.links if link.problem):
            raise UserError(
                f"{folder} fails its audit ({link.subject}: {link.problem}); cardodds audit says more"
            )
        tell("Packing", 0)
        return write(folder, target, licence)

    files = watched(audit_and_write)
    click.echo(f"Wrote {target}: {files:,} files, {target.stat().st_size / 1e6:.1f} MB")
