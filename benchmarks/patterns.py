"""The patterns kernel beside vectorised NumPy."""

import numpy as np

from benchmarks.timing import rate, same_shares, timed
from sim.games.patterns import kernel
from sim.games.patterns.rules import PATTERNS, Rules

BATCH, BATCHES, HANDS = 10_000, 100, 50_000_000


def _numpy(has_run: np.ndarray) -> np.ndarray:
    """Hands with a straight, a flush and a full house: three of the ten patterns that the kernel counts."""
    generator, counts = np.random.default_rng(1), np.zeros(3, np.int64)
    for _ in range(BATCHES):
        cards = np.argpartition(generator.random((BATCH, 52)), 13, axis=1)[:, :13]
        held = np.zeros((BATCH, 52), np.uint8)
        np.put_along_axis(held, cards, 1, axis=1)
        ranks, suits = (held.reshape(BATCH, 4, 13).sum(axis=axis, dtype=np.uint8) for axis in (1, 2))
        full_house = (ranks >= 3).any(axis=1) & ((ranks >= 2).sum(axis=1) >= 2)
        counts += [
            has_run[(ranks > 0) @ (1 << np.arange(13))].sum(),
            (suits >= 5).any(axis=1).sum(),
            full_house.sum(),
        ]
    return counts


def thirteen_cards() -> None:
    """13-card hands a second, beside NumPy's argpartition of random keys."""
    rules = Rules(cards=(13,))
    seconds, counts = timed(lambda: kernel.count(rules, 1, 0, HANDS))
    has_run = np.array(rules.has_run())
    numpy_seconds, theirs = timed(lambda: _numpy(has_run))
    ours = counts[0, [1 + PATTERNS.index(name) for name in ("straight", "flush", "full_house")]]
    speed, numpy = HANDS / seconds, BATCH * BATCHES / numpy_seconds
    print(
        f"  {rate(speed)}, NumPy {rate(numpy)}: {speed / numpy:.0f}×; "
        f"{same_shares(ours, HANDS, theirs, BATCH * BATCHES)}"
    )


BENCHMARKS = {"patterns": thirteen_cards}
