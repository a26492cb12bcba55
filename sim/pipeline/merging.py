"""Add up a scenario's shards, a batch at a time, so that memory does not grow with their number."""

from collections import defaultdict
from itertools import islice
from pathlib import Path, PurePosixPath

import polars as pl

from sim.compute.counting import no_counts, summed
from sim.core.errors import UserError
from sim.games.scenario import Scenario
from sim.pipeline.schemas import validate_counts
from sim.pipeline.shards import Part, Shard
from sim.store import storage

BATCH = 200  # shards


def merge(scenario: Scenario, parts: list[Part], paths: list[str], output: Path) -> pl.DataFrame:
    """The counts for each seed and row, from shards that cover every trial exactly once."""
    shards, total = iter(_covering(scenario, parts, paths, output)), list[pl.DataFrame]()
    while batch := list(islice(shards, BATCH)):
        try:
            total = [summed(scenario, [*total, _read_batch(scenario, batch, output).drop("source", "asked")])]
        except UserError as error:
            raise UserError(f"{error}; delete it and run again") from None
    if not total:
        return no_counts(scenario)
    described = total[0].with_columns(source="seed", asked=pl.lit(scenario.trials, pl.Int64))
    validate_counts(scenario, parts[0], described, f"the sum of the shards of {scenario.name}")
    return total[0]


def _covering(scenario: Scenario, parts: list[Part], paths: list[str], output: Path) -> list[Shard]:
    """The shards that the paths name, once it is sure that none is foreign, repeated or missing."""
    by_folder = {part.folder: part for part in parts}
    runs: dict[tuple[str, int], list[Shard]] = defaultdict(list)
    for path in map(PurePosixPath, paths):
        part = by_folder.get(str(path.parent))
        shard = Shard.named(part, path.name) if part else None
        if not shard or shard.seed not in scenario.seeds or shard.stop > scenario.trials:
            raise UserError(f"{output / path} is foreign: it is no shard of {scenario.name}")
        runs[shard.part.folder, shard.seed].append(shard)
    for part in parts:
        for seed in scenario.seeds:
            reached, end = 0, Shard(part, seed, scenario.trials, scenario.trials)
            for shard in [*sorted(runs[part.folder, seed], key=lambda shard: shard.start), end]:
                if shard.start < reached:
                    raise UserError(f"{output / shard.path} repeats trials that another shard has")
                if shard.start > reached:
                    raise UserError(f"{output / Shard(part, seed, reached, shard.start).path} is missing")
                reached = shard.stop
    return [shard for run in runs.values() for shard in run]


def _read_batch(scenario: Scenario, batch: list[Shard], output: Path) -> pl.DataFrame:
    frames = [_read_shard(shard, source, output) for source, shard in enumerate(batch)]
    try:
        counts = pl.concat(frames, rechunk=True)
        validate_counts(scenario, batch[0].part, counts, "a batch of shards")
    except (UserError, pl.exceptions.PolarsError):
        for shard, frame in zip(batch, frames, strict=True):  # slower, but it finds the culprit
            validate_counts(scenario, shard.part, frame, str(output / shard.path))
        raise
    return counts


def _read_shard(shard: Shard, source: int, output: Path) -> pl.DataFrame:
    frame, rows = storage.read(output / shard.path, shard.header), pl.DataFrame(shard.part.rules.rows())
    if not frame[:, : rows.width].equals(rows):
        raise UserError(
            f"{output / shard.path} is truncated or foreign: it has other rows than its rules give"
        )
    labels = {"seed": shard.seed, "source": source, "asked": shard.stop - shard.start}
    return frame.hstack(pl.DataFrame({name: [value] * len(frame) for name, value in labels.items()}))
