import json
import re
import shutil

import polars as pl
import pytest
from support import counts, scenario, table

from sim.core.errors import UserError
from sim.pipeline import merging
from sim.pipeline.jobs.shard import simulate
from sim.pipeline.schemas import validate_table
from sim.pipeline.shards import Shard, parts_of, shards_of
from sim.store import files, storage

DEALER = scenario("blackjack_dealer", trials=1000, shard_trials=300, seeds=[1, 2])
(PART,) = parts_of(DEALER)


@pytest.fixture
def shards(tmp_path):
    planned = list(shards_of(DEALER, PART, tmp_path))
    for shard in planned:
        simulate(shard, tmp_path)
    return planned


def merge(shards, folder):
    return merging.merge(DEALER, [PART], [shard.path for shard in shards], folder)


def test_batches_and_order_change_nothing(shards, tmp_path, monkeypatch):
    merged = merge(shards, tmp_path)
    assert merged.equals(counts(DEALER).select(merged.columns))
    monkeypatch.setattr(merging, "BATCH", 3)
    assert merge(shards[::-1], tmp_path).equals(merged)


def rewrite(change):
    """A fault with a header and a digest that are in order, as a wrong kernel would leave it."""
    return lambda path, shards: path.write_bytes(
        storage.parquet_bytes(change(storage.read(path)), shards[1].header)
    )


def keep_header(path, shards):
    metadata = {storage.KEY: pl.read_parquet_metadata(path)[storage.KEY]}
    storage.read(path).with_columns(pl.col("17").reverse()).write_parquet(path, metadata=metadata)


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda path, _: path.unlink(), "missing"),
        (lambda path, _: path.write_bytes(path.read_bytes()[:-20]), "truncated"),
        (lambda path, _: path.write_bytes(b""), "truncated"),
        (lambda path, _: shutil.copy(path.with_name("seed-1.0-300.parquet"), path), "repeats"),
        (lambda path, _: shutil.copy(path.with_name("seed-2.300-600.parquet"), path), "foreign"),
        (lambda path, _: pl.DataFrame({"a": [1]}).write_parquet(path), "foreign"),
        (keep_header, "changed"),
        (rewrite(lambda frame: frame[1:]), "truncated"),
        (rewrite(lambda frame: frame.with_columns(pl.col("bust") + 1)), "add up"),
        (rewrite(lambda frame: frame.with_columns(pl.exclude("upcard") * 2)), "add up"),
        (rewrite(lambda frame: frame.with_columns(pl.col("17") - 99, pl.col("18") + 99)), "greater_than"),
        (rewrite(lambda frame: frame.with_columns(pl.col("17").cast(pl.Float64))), "Int64"),
        (rewrite(lambda frame: frame.drop("bust")), "bust"),
    ],
)
def test_a_bad_shard_stops_the_merge_and_is_named(shards, tmp_path, damage, words):
    damage(tmp_path / shards[1].path, shards)
    with pytest.raises(UserError, match=f"{re.escape(shards[1].path)}.*{words}"):
        merge(shards, tmp_path)


def test_the_list_of_shards_must_cover_each_trial_once(shards, tmp_path):
    stranger = Shard(PART, 3, 0, 300)
    for listed, culprit, words in (
        (shards[:1] + shards[2:], shards[1], "is missing"),
        ([*shards, shards[1]], shards[1], "repeats"),
        ([*shards, stranger], stranger, "is foreign"),
    ):
        with pytest.raises(UserError, match=re.escape(f"{culprit.path} {words}")):
            merge(listed, tmp_path)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda frame: pl.concat([frame, frame[0]]),
        lambda frame: frame.with_columns(low="high", high="low"),
        lambda frame: frame.with_columns(exact=1.5),
        lambda frame: frame.with_columns(se=float("nan")),
        lambda frame: frame.with_columns(pl.col("trials") * 0),
        lambda frame: frame.drop("se"),
    ],
)
def test_a_bad_table_is_refused(spoil):
    with pytest.raises(UserError, match="the table of x is not valid"):
        validate_table(DEALER, spoil(table("blackjack_dealer", trials=1000)))


def test_a_file_from_a_newer_release_is_not_guessed_at(tmp_path):
    metadata = {storage.KEY: json.dumps({"format": files.FORMAT + 1})}
    pl.DataFrame({"a": [1]}).write_parquet(tmp_path / "new.parquet", metadata=metadata)
    with pytest.raises(UserError, match="upgrade"):
        storage.read(tmp_path / "new.parquet")
