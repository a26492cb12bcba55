"""Random streams: SplitMix64 (Steele, Lea and Flood, 2014), with unbiased draws of cards.

A key stands for a seed, a game and an opponent count or hand size. The key's N-th word is the
state that starts block N, or the dealer's deal N, so any of them can be played without the rest.
A state is one integer that is passed in and handed back, which keeps it in a register.
"""

import math
import zlib

import numpy as np

from sim.core.compiled import high_product, inline

BLOCK = 32_768  # trials that share a stream; shards merely group blocks
GAMMA = np.uint64(0x9E3779B97F4A7C15)
Word = np.uint64


def stream_key(seed: int, game: str, part: int = 0) -> Word:
    # Always four 32-bit words: SeedSequence gives [1, 2] and [1, 2, 0] the same state.
    words = [seed & 0xFFFFFFFF, seed >> 32, zlib.crc32(game.encode()), part]
    return np.random.SeedSequence(words).generate_state(1, np.uint64)[0]


def ways(sizes: list[int], per_word: int) -> np.ndarray:
    """For draws from piles of these sizes, `per_word` at a time: the outcomes that each word decides."""
    batches = [sizes[first : first + per_word] for first in range(0, len(sizes), per_word)]
    return np.array([math.prod(batch) for batch in batches], np.uint64)


@inline
def mix(state: Word) -> Word:
    state = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    state = (state ^ (state >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return state ^ (state >> np.uint64(31))


@inline
def substream(key: Word, index: int) -> Word:
    return mix(key + np.uint64(index + 1) * GAMMA)


@inline
def next_word(state: Word) -> tuple[Word, Word]:
    state += GAMMA
    return state, mix(state)


@inline
def fair_word(state: Word, outcomes: Word) -> tuple[Word, Word]:
    """The new state, and a word from which `take` makes draws with `outcomes` results in all.

    The few words that would favour some results are rejected (Lemire, 2019; for several draws
    from one word, Brackett-Rozinsky and Lemire, 2024).
    """
    while True:
        state, word = next_word(state)
        rest = word * outcomes
        if rest >= outcomes or rest >= (np.uint64(0) - outcomes) % outcomes:
            return state, word


@inline
def take(word: Word, size: int) -> tuple[Word, Word]:
    """What is left of a fair word, and one draw below `size` from it."""
    return word * np.uint64(size), high_product(word, np.uint64(size))


@inline
def below(state: Word, size: int) -> tuple[Word, Word]:
    """The new state, and one draw below `size`."""
    state, word = fair_word(state, np.uint64(size))
    return state, take(word, size)[1]
