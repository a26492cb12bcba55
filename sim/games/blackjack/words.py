"""A shoe and its dealer, in a player's words."""

from sim.games.blackjack.shoe import NAMES, ShoeRules

_WORDS = "ace two three four five six seven eight nine ten".split()  # noqa: SIM905


def describe_shoe(rules: ShoeRules) -> str:
    decks = "1 deck" if rules.decks == 1 else f"{rules.decks} decks".capitalize()
    gone = [_cards(number, _WORDS[NAMES.index(name)]) for name, number in rules.removed]
    return f"{decks} less {', '.join(gone)}" if gone else decks


def describe_table(rules: ShoeRules) -> str:
    return f"{describe_shoe(rules)}; dealer {rules.soft_17}s on soft 17 ({rules.soft_17[0].upper()}17)"


def _cards(number: int, word: str) -> str:
    return f"{number} {word}{'' if number == 1 else 'es' if word == 'six' else 's'}"
