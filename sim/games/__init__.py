"""The registry of games. A game is a package with the modules that docs/architecture.md lists."""

from importlib import import_module
from typing import Any

GAMES = {
    "blackjack_dealer": "sim.games.blackjack.dealer",
    "blackjack_player": "sim.games.blackjack.player",
    "holdem": "sim.games.holdem",
    "patterns": "sim.games.patterns",
}


def module(game: str, name: str) -> Any:
    """One module of a game, imported only now: most of them bring numba or matplotlib along."""
    return import_module(f"{GAMES[game]}.{name}")
