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
from sim.core.cards import card_name
from sim.games.holdem import kernel, measures, shared_deals
from sim.games.holdem.decks import DECKS, combos_of
from sim.games.holdem.rules import Rules

HANDS = DECKS["standard"].classes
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


def _omp(ranges: list[str], board: str, runs: int) -> tuple[float, float, float]:
    """The time of a short run less its set-up, and the mean and variance of the first equity.

    pokerfast looks at a target error only five times a second, so it would overshoot one; and its
    trials are correlated, so their number says too little. Repeated runs show the error that it has.
    """
    call = partial(omp.equity, ranges, board, exact=False, stdev=1e-12, threads=1)
    set_up = timed(partial(call, time_limit=1e-9))[0]
    times, equities = zip(
        *(timed(partial(call, time_limit=0.02), repeats=1) for _ in range(runs)), strict=True
    )
    first = np.array(equities)[:, 0]
    return sum(times) / runs - set_up, first.mean(), first.var(ddof=1)


def _rust(players: list[str], board: str, samples: int) -> tuple[float, float, float]:
    seconds, result = timed(
        lambda: poker_equity.chunk_from_text("holdem", players, board, "", samples, 1, threads=1), 1
    )
    return seconds, result["players"][0]["equity"], result["players"][0]["std_error"]


def same_error() -> None:
    """All 169 hands to the same standard error, beside pokerfast: time × variance on each side."""
    runs = 6
    for opponents in (1, 3, 5):
        seconds, table = _ours(Rules.model_validate({"opponents": opponents}), 5_000_000)
        spots = ([_one_combo(hand), *["random"] * opponents] for hand in HANDS)
        times, equities, variances = np.transpose([_omp(spot, "", runs) for spot in spots])
        ours, se = table["estimate"].to_numpy(), table["se"].to_numpy()
        worse = variances.mean() / np.mean(se**2)
        # A variance from six runs is rough, so each hand gets ours, scaled by the ratio over all hands.
        agree = same_answers(ours, equities, se * math.sqrt(1 + worse / runs))
        print(
            f"  against {opponents}: {rate(5_000_000 * len(HANDS) / seconds)}, "
            f"{worse * times.sum() / seconds:.0f}× pokerfast; {agree}"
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
    trials, runs = 20_000_000, 500
    for name, players in SPOTS.items():
        seconds, table = _ours(
            Rules.model_validate({"hands": players[:1], "seats": players[1:], "board": FLOP}), trials
        )
        ours, se = table.select("estimate", "se").row(0)
        omp_seconds, omp_equity, variance = _omp(players, FLOP, runs)
        rust_seconds, rust_equity, rust_se = _rust(players, FLOP, 2_000_000)
        agree = same_answers(
            ours, [omp_equity, rust_equity], np.hypot(se, [math.sqrt(variance / runs), rust_se])
        )
        cost = seconds * se**2
        print(
            f"  {name}: {rate(trials / seconds)}; {rust_seconds * rust_se**2 / cost:.1f}× poker-equity, "
            f"{omp_seconds * variance / cost:.2f}× pokerfast; {agree}"
        )


def vector_instructions() -> None:
    """Whether the loops over the 169 hands compiled to vector instructions (x86-64)."""
    fresh: Any = numba.njit(shared_deals._deal.__wrapped__, error_model="numpy")  # type: ignore[attr-defined]
    with mock.patch.object(shared_deals, "_deal", fresh):  # cached code cannot be inspected
        kernel.count(Rules.model_validate({"opponents": 1}), 1, 0, 1)
    (assembly,) = fresh.inspect_asm().values()
    for work, name in (("values", "pmaxuw"), ("scores", "pcmpeqw"), ("tallies", "pcmpeqb")):
        print(f"  {work}: {len(re.findall(name + r'.*%[yz]mm', assembly))} {name} on 256 bits or more")


BENCHMARKS = {
    "same-error": same_error,
    "holdem-pipeline": through_the_pipeline,
    "ranges": ranges,
    "vectors": vector_instructions,
}
