"""Simulate one shard."""

from pathlib import Path

import numpy as np
import polars as pl

from sim import files, storage
from sim.code import require_unchanged
from sim.games import module
from sim.planning.shards import Shard
from sim.streams import BLOCK


def count(shard: Shard) -> pl.DataFrame:
    rules, kernel = shard.part.rules, module(shard.part.game, "kernel")
    # A stream can only be entered where a block starts, so take off the trials before the shard's own.
    entry = shard.start - shard.start % BLOCK
    counts: np.ndarray = kernel.count(rules, shard.seed, entry, shard.stop)
    if entry < shard.start:
        counts -= kernel.count(rules, shard.seed, entry, shard.start)
    return pl.DataFrame(rules.rows()).hstack(pl.DataFrame(counts, ["trials", *rules.COUNTED], orient="row"))


def simulate(shard: Shard, output: Path) -> None:
    require_unchanged(shard.part.game, {"kernel": shard.part.kernel})
    files.write(output / shard.path, storage.parquet_bytes(count(shard), shard.header))
