"""`cardodds deal`."""

import sys

import click

from sim.core.errors import UserError


@click.command()
@click.option("--seed", help="Asked for, at a terminal, if not given.")
@click.option("--deal", "number", default="1", help="Which of the seed's deals, counting from 1.")
@click.option("--decks", default="6", help="A number, or infinite.  [default: 6]")
@click.option("--soft-17", default="stand", help="stand or hit.  [default: stand]")
@click.option("--show-shoe", is_flag=True, help="Also print the shoe, and where in it each card lay.")
def deal(seed: str | None, number: str, decks: str, soft_17: str, show_shoe: bool) -> None:
    """Print one dealer hand: the very hand that the pipeline deals.

    \b
    Example:
      cardodds deal --seed 1 --deal 5 --show-shoe
    """
    from sim.config.models import LARGEST_SEED, MOST_TRIALS
    from sim.core.mistakes import read_keys, within
    from sim.core.values import read_whole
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
