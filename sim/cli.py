"""The `cardodds` command. Each command imports what it needs, so that the others start quickly."""

import json
import os
import sys
from pathlib import Path
from typing import Any

import click

from sim import __version__, launch
from sim.errors import UserError

FILE = click.argument("file", required=False, type=click.Path(path_type=Path))


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except UserError as error:
            sys.exit(f"cardodds: {error}")


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="cardodds")
def main() -> None:
    """Reproducible card-game probabilities."""


@main.command()
@click.argument("folder", default=".", type=click.Path(path_type=Path, file_okay=False))
def init(folder: Path) -> None:
    """Write a config and a Slurm profile into FOLDER, ready to edit."""
    for path in launch.init(folder):
        click.echo(f"Wrote {path}")


@main.command(context_settings={"ignore_unknown_options": True})
@click.argument("options", nargs=-1, type=click.UNPROCESSED)
def run(options: tuple[str, ...]) -> None:
    """Run the workflow in this folder. OPTIONS go to Snakemake; by default all cores are used."""
    command = launch.command(list(options))
    os.execv(command[0], command)


@main.command()
@FILE
def plan(file: Path | None) -> None:
    """Check a config, and print its scenarios, jobs and rough CPU time. Runs nothing."""
    from sim.config.loading import load
    from sim.planning.plan import Plan
    from sim.planning.summary import summary

    click.echo(summary(Plan(load(file))))


@main.command()
@FILE
@click.option("--output", help="The results folder, if the run was given one with --config.")
@click.option("--yes", is_flag=True, help="Delete the files, rather than list them.")
def clean(file: Path | None, output: str | None, yes: bool) -> None:
    """List the pipeline's own files that the config no longer needs."""
    from contextlib import nullcontext

    from sim import cleaning, runs
    from sim.config.loading import load
    from sim.planning.plan import Plan
    from sim.wording import counted

    config = load(file, {"output": output} if output else None)
    with runs.hold(config.output) if yes and config.output.exists() else nullcontext():
        paths = cleaning.unneeded(Plan(config))
        size = f"{counted(len(paths), 'file')}, {sum(path.stat().st_size for path in paths) / 1e6:.1f} MB"
        click.echo("".join(f"{path}\n" for path in paths), nl=False)
        if yes:
            cleaning.delete(paths, config.output)
    click.echo(
        "Nothing to clean." if not paths else f"Deleted {size}." if yes else f"{size}; --yes deletes them."
    )


@main.command()
@click.option("--seed", help="Asked for, at a terminal, if not given.")
@click.option("--deal", "number", default="1", help="Which of the seed's deals, counting from 1.")
@click.option("--decks", default="6", help="A number, or infinite.  [default: 6]")
@click.option("--soft-17", default="stand", help="stand or hit.  [default: stand]")
@click.option("--show-shoe", is_flag=True, help="Also print the shoe, and where in it each card lay.")
def deal(seed: str | None, number: str, decks: str, soft_17: str, show_shoe: bool) -> None:
    """Print one dealer hand: the very hand that the pipeline deals."""
    from sim.config.mistakes import read_keys, within
    from sim.config.models import LARGEST_SEED, MOST_TRIALS
    from sim.config.values import read_whole
    from sim.games.blackjack.dealer import one_deal
    from sim.games.blackjack.dealer.rules import Rules

    if seed is None and not sys.stdin.isatty():
        raise UserError("give --seed N")
    try:
        rules = read_keys(Rules, {"decks": decks, "soft_17": soft_17})
        with within(f"--deal is {number!r}"):
            index = read_whole(number, 1, MOST_TRIALS) - 1
        typed = click.prompt("Seed", "", prompt_suffix=" ? ", show_default=False) if seed is None else seed
        with within(f"the seed is {typed!r}"):
            chosen = read_whole(typed, 0, LARGEST_SEED)
    except ValueError as error:
        raise UserError(str(error)) from None
    click.echo(one_deal.show(rules, chosen, index, show_shoe))


@main.command()
@click.argument("path")
@click.option("--replay", "replaying", is_flag=True, help="Simulate and draw a figure again, and compare.")
@click.option("--json", "as_json", is_flag=True, help="Print the findings as JSON.")
def audit(path: str, replaying: bool, as_json: bool) -> None:
    """Trace and verify a figure, a table, a results folder or a recipe id. Exits with 0 only if all holds."""
    from sim.audit.auditing import audit

    findings = audit(path, replaying, lambda words: click.echo(words, err=as_json), quiet=as_json)
    click.echo(json.dumps(findings.as_json(), indent=1) if as_json else findings.chain_text())
    sys.exit(0 if findings.holds else 1)
