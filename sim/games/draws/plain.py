"""The kernel in plain Python: the same hands from the same stream, one card at a time."""

from collections.abc import Iterator

import numpy as np

from sim.core.streams import fair_word, stream_key, substream, ways
from sim.games.draws.evaluation import holds
from sim.games.draws.events import Tree, names_in, parse
from sim.games.draws.kernel import PER_WORD
from sim.games.draws.rules import Rules


def count(rules: Rules, seed: int, block: int, trials: int) -> list[int]:
    """Of the first hands of one block."""

    def is_true(event: Tree, hand: list[int]) -> bool:
        piles = {name: rules.pack.names[str(name)] for name in names_in(event)}
        counts = {name: np.array(sum(card in named for card in hand)) for name, named in piles.items()}
        return bool(holds(event, counts, 1).item())

    kept = [hand for hand in hands(rules, seed, block, trials) if is_true(rules.condition, hand)]
    events = [parse(text, rules.pack) for text in rules.counted()]
    return [len(kept), *(sum(is_true(event, hand) for hand in kept) for event in events)]


def hands(rules: Rules, seed: int, block: int, trials: int) -> Iterator[list[int]]:
    """A card is the number of its pile."""
    (size,) = rules.cards
    cards = [pile for pile, copies in enumerate(rules.pack.piles) for _ in range(copies)]
    outcomes = ways([len(cards) - dealt for dealt in range(size)], PER_WORD)
    state = substream(stream_key(seed, "draws", size), block)
    for _ in range(trials):
        for dealt in range(size):
            if dealt % PER_WORD == 0:
                state, word = fair_word(np.uint64(state), outcomes[dealt // PER_WORD])
                rest = int(word)
            drawn, rest = divmod(rest * (len(cards) - dealt), 2**64)
            cards[dealt], cards[dealt + drawn] = cards[dealt + drawn], cards[dealt]
        yield cards[:size]
