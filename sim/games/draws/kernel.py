"""Deal hands, count each name's cards in them, and see which events hold."""

from collections.abc import Hashable

import numpy as np

from sim.core.compiled import kernel
from sim.core.streams import BLOCK, Word, fair_word, stream_key, substream, take, ways
from sim.games.draws.evaluation import holds
from sim.games.draws.events import names_in
from sim.games.draws.rules import Rules

PER_WORD = 6  # cards that one random word deals: 1000^6 is under 2^64
LANES = 4  # names that share a word, at 16 bits each, so that one addition counts them all


def count(rules: Rules, seed: int, start: int, stop: int) -> np.ndarray:
    (size,) = rules.cards
    by_text = dict(zip(rules.events.values(), rules.trees.values(), strict=True))
    events = [by_text[text] for text in rules.counted()]
    names = sorted({str(name) for tree in (rules.condition, *events) for name in names_in(tree)})
    marks, key = _marks(rules, names), stream_key(seed, "draws", size)
    outcomes = ways([rules.pack.size - dealt for dealt in range(size)], PER_WORD)
    tally = np.zeros(1 + len(events), np.int64)
    for first in range(start, stop, BLOCK):
        hands = min(BLOCK, stop - first)
        words = np.zeros((hands, len(marks)), np.uint64)
        _deal(key, first // BLOCK, size, outcomes, marks, words)
        columns = np.ascontiguousarray(words.view(np.int16).T)
        counts: dict[Hashable, np.ndarray] = dict(zip(names, columns, strict=False))
        kept = holds(rules.condition, counts, hands)
        hits = (np.count_nonzero(holds(event, counts, hands) & kept) for event in events)
        tally += [np.count_nonzero(kept), *hits]
    return tally[None]


def _marks(rules: Rules, names: list[str]) -> np.ndarray:
    """[word, card]: a 1 in the lane of each name that counts the card."""
    deck = rules.pack
    lanes = np.zeros((len(deck.piles), LANES * (1 + (len(names) - 1) // LANES) or LANES), np.int16)
    for lane, name in enumerate(names):
        lanes[list(deck.names[name]), lane] = 1
    return np.ascontiguousarray(np.repeat(lanes, deck.piles, axis=0).view(np.uint64).T)


@kernel
def _deal(
    key: Word, block: int, size: int, outcomes: np.ndarray, marks: np.ndarray, words: np.ndarray
) -> None:
    """Each hand is the top of a Fisher–Yates shuffle that goes on from the last hand's order."""
    state, cards = substream(key, block), np.arange(marks.shape[1]).astype(np.uint16)
    for hand in range(len(words)):
        for batch in range(len(outcomes)):
            state, word = fair_word(state, outcomes[batch])
            for dealt in range(batch * PER_WORD, min((batch + 1) * PER_WORD, size)):
                word, drawn = take(word, len(cards) - dealt)
                here, there = np.uint64(dealt), np.uint64(dealt) + drawn
                cards[here], cards[there] = cards[there], cards[here]
        for place in range(len(marks)):
            total = np.uint64(0)
            for dealt in range(size):
                total += marks[place, cards[dealt]]
            words[hand, place] = total
