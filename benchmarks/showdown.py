"""Every seat of a showdown, beside poker-equity (Rust) and pokerfast (OMPEval, C++)."""

import math
from functools import partial
from typing import Any

import numpy as np
import poker_equity
import polars as pl
from pokerfast import equity as omp

from benchmarks.timing import rate, same_answers, timed
from sim import compute
from sim.config.loading import check_spots, resolve

FLOP = "Qh7h2c"
RANGES = ["22+,ATs+,AJo+", "77+,A9s+,KTs+,AJo+", "QQ+,AKs,AKo"]
OMAHA_HANDS = ["AsAhKsKh", "9c8d7c6d", "Ad2d3hJc", "QsQdTs5h", "Kd7s4s4h", "JhTh8c2c"]
PEER_VARIANTS = {"high": "omaha", "high_low": "omaha_hi_lo"}


def _equities(**keys: Any) -> pl.DataFrame:
    """From the keys as they are typed, so that checks and planning are timed too."""
    config = resolve({"scenarios": [{"name": "x", "game": "showdown", "seeds": 1} | keys]})
    check_spots(config)
    return compute.table(config.scenarios[0]).filter(measure="equity")


def _of_peer(result: dict[str, Any], field: str) -> np.ndarray:
    return np.array([player[field] for player in result["players"]])


def omaha_deals() -> None:
    """Omaha deals a second, with every seat's result, beside poker-equity."""
    trials, samples = 4_000_000, 250_000
    for pot, variant in PEER_VARIANTS.items():
        for seats in (2, 6):
            for kind, players in (("exact", OMAHA_HANDS[:seats]), ("random", ["****"] * seats)):
                keys = {"variant": "omaha", "pot": pot, "players": players, "trials": trials, "exact": False}
                seconds, ours = timed(partial(_equities, **keys))
                peer = partial(poker_equity.chunk_from_text, variant, players, "", "", samples, 1, threads=1)
                their_seconds, theirs = timed(peer, repeats=2)
                se = np.hypot(ours["se"].to_numpy(), _of_peer(theirs, "std_error"))
                agree = same_answers(ours["estimate"].to_numpy(), _of_peer(theirs, "equity"), se)
                fast, slow = trials / seconds, samples / their_seconds
                rates = f"{rate(fast)}, poker-equity {rate(slow)}: {fast / slow:.0f}×"
                print(f"  {pot}, {seats} {kind} hands: {rates}; {agree}")


def omaha_exact() -> None:
    """Two Omaha hands before the flop, over every board, beside poker-equity."""
    players = OMAHA_HANDS[:2]
    for pot, variant in PEER_VARIANTS.items():
        seconds, ours = timed(partial(_equities, variant="omaha", pot=pot, players=players, trials=0))
        their_seconds, theirs = timed(partial(poker_equity.exact_from_text, variant, players))
        if not np.allclose(ours["exact"], _of_peer(theirs, "equity"), rtol=0, atol=1e-12):
            raise SystemExit("the exact values differ")
        times = f"{1e3 * seconds:.0f} ms, poker-equity {1e3 * their_seconds:.0f} ms"
        print(f"  {pot}: {times}: {their_seconds / seconds:.0f}×; answers agree")


def every_seat() -> None:
    """Three ranges on a flop, every seat to the same standard error, beside pokerfast.

    Its deals are correlated, so their number says too little. Repeated runs show the error that it
    has, and so how many independent deals it is worth.
    """
    trials, runs = 20_000_000, 400
    seconds, ours = timed(partial(_equities, players=RANGES, board=FLOP, trials=trials, exact=False))
    peer = partial(omp.equity, RANGES, FLOP, exact=False, stdev=1e-12, threads=1)
    set_up = timed(partial(peer, time_limit=1e-9))[0]
    times, theirs = zip(*(timed(partial(peer, time_limit=0.02), repeats=1) for _ in range(runs)), strict=True)
    se, variances = ours["se"].to_numpy(), np.var(theirs, axis=0, ddof=1)
    worth = trials * np.mean(se**2 / variances) / (math.fsum(times) / runs - set_up)
    agree = same_answers(
        ours["estimate"].to_numpy(), np.mean(theirs, axis=0), np.sqrt(se**2 + variances / runs)
    )
    print(
        f"  {rate(trials / seconds)}, pokerfast worth {rate(worth)}: {trials / seconds / worth:.1f}×; {agree}"
    )


def exact_showdowns() -> None:
    """Exact hold'em, from the keys to the table, once all is compiled."""
    for name, players, board in (
        ("three hands before the flop", ["AhKh", "QsQd", "JcTc"], ""),
        ("a hand against a range on a flop", ["AhKh", RANGES[0]], FLOP),
        ("three ranges on a flop", RANGES, FLOP),
    ):
        seconds, _ = timed(partial(_equities, players=players, board=board, trials=0))
        print(f"  {name}: {1e3 * seconds:.0f} ms")


BENCHMARKS = {
    "omaha-deals": omaha_deals,
    "omaha-exact": omaha_exact,
    "every-seat": every_seat,
    "exact-showdowns": exact_showdowns,
}
