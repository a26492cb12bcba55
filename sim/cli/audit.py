"""`cardodds audit`."""

import json
import sys

import click


@click.command()
@click.argument("path")
@click.option("--replay", "replaying", is_flag=True, help="Simulate and draw a figure again, and compare.")
@click.option("--json", "as_json", is_flag=True, help="Print the findings as JSON.")
def audit(path: str, replaying: bool, as_json: bool) -> None:
    """Trace and verify a figure, a table, a results folder, an archive or a recipe id.

    Exits with 0 only if all holds.

    \b
    Example:
      cardodds audit results/figures/big-two/chances.png --replay
    """
    from sim.audit.auditing import audit

    findings = audit(path, replaying, lambda words: click.echo(words, err=as_json), quiet=as_json)
    click.echo(json.dumps(findings.as_json(), indent=1) if as_json else findings.chain_text())
    sys.exit(0 if findings.holds else 1)
