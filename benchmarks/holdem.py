"""Hold'em beside pokerfast (OMPEval, C++) and poker-equity (Rust)."""

import math
import re
import tempfile
from functools import partial
from pathlib import Path
from typing import Any
from unittest import mock

import numba
import numpy as np
import poker_equity
import polars as pl
from pokerfast import equity as omp

from benchmarks.timing import rate, run_workflow, same_answers, timed
from sim.cards import card_name
from sim.games.holdem import kernel, measures, shared_deals
from sim.games.holdem.decks import DECKS, combos_of
from sim.games.holdem.rules import Rules

HANDS = DECKS["standard"].classes
ERROR = 4e-4
SPOTS = {
    "one hand against a range": ["AhKh", "QQ+,AKs,AQs"],
    "a range against a range": ["22+,ATs+,AJo+", "77+,A9s+,KTs+,AJo+"],
    "a range against two ranges": ["22+,ATs+,AJo+", "77+,A9s+,KTs+,AJo+", "QQ+,AKs,AKo"],
}
FLOP = "Qh7h2c"


def _one_combo(hand: str) -> str:
    return "".join(map(card_name, combos_of(hand)[0]))


def _ours(rules: Rules, trials: int) -> tuple[float, pl.DataFrame]:
    seconds, counts = timed(lambda: kernel.count(rules, 1, 0, trials))
    frame = pl.DataFrame(rules.rows()).hstack(pl.DataFrame(counts, ["trials", *rules.COUNTED], orient="row"))
    return seconds, measures.estimates(rules, frame).filter(measure="equity")


def _ours_to_error(rules: Rules, error: float) -> tuple[float, pl.DataFrame]:
    """With trials enough for the hand whose error is largest."""
    pilot = 100_000
    return _ours(rules, math.ceil(pilot * (_ours(rules, pilot)[1]["se"].to_numpy().max() / error) ** 2))


def _omp_to_error(ranges: list[str], board: str, error: float) -> tuple[float, float]:
    """Its time less that of a call that stops at once, and the first player's equity."""
    call = partial(omp.equity, ranges, board, exact=False, threads=1)
    set_up = timed(partial(call, stdev=1.0, time_limit=1e-9), repeats=1)[0]
    seconds, equities = timed(partial(call, stdev=error), repeats=1)
    return seconds - set_up, equities[0]


def _rust(players: list[str], board: str, samples: int) -> tuple[float, float, float]:
    seconds, result = timed(
        lambda: poker_equity.chunk_from_text("holdem", players, board, "", samples, 1, threads=1), 1
    )
    return seconds, result["players"][0]["equity"], result["players"][0]["std_error"]


def same_error() -> None:
    """All 169 hands to a standard error of 0.0004, beside pokerfast."""
    for opponents in (1, 3, 5):
        seconds, table = _ours_to_error(Rules.model_validate({"opponents": opponents}), ERROR)
        times, equities = np.transpose(
            [_omp_to_error([_one_combo(h), *["random"] * opponents], "", ERROR) for h in HANDS]
        )
        agree = same_answers(table["estimate"].to_numpy(), equities, np.hypot(table["se"].to_numpy(), ERROR))
        print(
            f"  against {opponents}: {seconds:.2f} s, pokerfast {times.sum():.1f} s: "
            f"{times.sum() / seconds:.0f}×; {agree}"
        )


def through_the_pipeline() -> None:
    """Trials a second through the whole workflow, a large run less a small one, beside poker-equity."""
    for opponents, small, large, samples in (
        (1, 1_000_000, 200_000_000, 200_000),
        (9, 1_000_000, 100_000_000, 50_000),
    ):
        scenario = {"name": "h", "game": "holdem", "opponents": opponents, "exact": False}
        kernel.count(Rules.model_validate({"opponents": opponents}), 1, 0, 1)
        with tempfile.TemporaryDirectory() as folder:
            cpu = [
                run_workflow(Path(folder, str(n)), [scenario | {"trials": n}], "-c1").cpu
                for n in (small, large)
            ]
            table = pl.read_parquet(Path(folder, str(large), "results/tables/h.parquet")).filter(
                measure="equity"
            )
        times, equities, errors = np.transpose(
            [_rust([_one_combo(h), *["**"] * opponents], "", samples) for h in HANDS]
        )
        ours, theirs = len(HANDS) * (large - small) / (cpu[1] - cpu[0]), len(HANDS) * samples / times.sum()
        agree = same_answers(table["estimate"].to_numpy(), equities, np.hypot(table["se"].to_numpy(), errors))
        print(
            f"  against {opponents}: {rate(ours)}, poker-equity {rate(theirs)}: {ours / theirs:.0f}×; {agree}"
        )


def ranges() -> None:
    """One hand or range against ranges on a flop, to the same standard error, beside both peers."""
    error, samples = 5e-5, 2_000_000
    for name, players in SPOTS.items():
        rules = Rules.model_validate({"hands": players[:1], "seats": players[1:], "board": FLOP})
        seconds, table = _ours_to_error(rules, error)
        omp_seconds, omp_equity = _omp_to_error(players, FLOP, error)
        rust_seconds, rust_equity, rust_error = _rust(players, FLOP, samples)
        rust_seconds *= (rust_error / error) ** 2
        agree = same_answers(
            table["estimate"][0], [omp_equity, rust_equity], np.hypot(error, [error, rust_error])
        )
        print(
            f"  {name}: {rate(table['trials'][0] / seconds)}; {rust_seconds / seconds:.1f}× poker-equity, "
            f"{omp_seconds / seconds:.2f}× pokerfast; {agree}"
        )


def vector_instructions() -> None:
    """Whether the loops over the 169 hands compiled to vector instructions (x86-64)."""
    fresh: Any = numba.njit(shared_deals._deal.__wrapped__, error_model="numpy")  # type: ignore[attr-defined]
    with mock.patch.object(shared_deals, "_deal", fresh):  # cached code cannot be inspected
        kernel.count(Rules.model_validate({"opponents": 1}), 1, 0, 1)
    (assembly,) = fresh.inspect_asm().values()
    for work, name in (("values", "pmaxuw"), ("scores", "pcmpeqw"), ("tallies", "pcmpeqb")):
        print(f"  {work}: {len(re.findall(name + r'.*%[yz]mm', assembly))} {name} on 256 bits or more")
