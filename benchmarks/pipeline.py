"""The whole workflow: where its time goes, and how it grows."""

import tempfile
from pathlib import Path

import polars as pl

from benchmarks.timing import Run, run_workflow
from sim.config.loading import resolve
from sim.pipeline.jobs.shard import simulate
from sim.pipeline.plan import Plan
from sim.store import layout


def _peak(run: Run, kind: str = "") -> float:
    return max(process["megabytes"] for process in run.processes if process["kind"].startswith(kind))


def default_run() -> None:
    """The default and the quick config on two cores, with nothing compiled yet, by kind of job."""
    with tempfile.TemporaryDirectory() as folder:
        run, again = (run_workflow(Path(folder, "default"), None, "-c2", cold=True) for _ in range(2))
        quick = ("-c2", "--configfile", str(layout.PROJECT / "config/quick.yaml"))
        small = run_workflow(Path(folder, "quick"), None, *quick, cold=True)
    kinds = pl.DataFrame(run.processes).group_by("kind").agg(pl.len(), pl.sum("cpu"), pl.max("megabytes"))
    for kind, jobs, cpu, megabytes in kinds.sort("cpu", descending=True).rows():
        print(f"  {kind:<40}{jobs:>4} jobs {cpu:>6.1f} s {megabytes:>6.0f} MB")
    print(
        f"  default: {run.wall:.0f} s on the clock, {run.cpu:.0f} s of CPU; "
        f"with nothing to do, {again.wall:.1f} s"
    )
    print(f"  quick: {small.wall:.0f} s on the clock, {small.cpu:.0f} s of CPU")


def scaling() -> None:
    """Ten times the trials, and two cores beside one."""
    scenario = {"name": "h", "game": "holdem", "opponents": 9, "exact": False, "seeds": [1, 2]}
    with tempfile.TemporaryDirectory() as folder:
        _, small, large, shared = (
            run_workflow(Path(folder, f"{trials}-{cores}"), [scenario | {"trials": trials}], f"-c{cores}")
            for trials, cores in ((1, 1), (20_000_000, 1), (200_000_000, 1), (200_000_000, 2))
        )
    memory = _peak(large, "shard") / _peak(small, "shard")
    print(
        f"  ten times the trials: {large.cpu / small.cpu:.1f}× the CPU time, {memory:.2f}× a shard's memory"
    )
    print(
        f"  two cores: {large.wall / shared.wall:.2f}× as fast "
        f"({large.wall:.0f} s and {shared.wall:.0f} s on the clock)"
    )


def many_shards() -> None:
    """Planning and merging 1,000 and 10,000 hold'em shards."""
    for shards in (1000, 10_000):
        scenario = {"name": "h", "game": "holdem", "opponents": 1, "exact": False, "trials": shards * 2**15}
        scenarios = [scenario | {"shard_trials": 2**15}]
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            planned = run_workflow(folder, scenarios, "--dry-run")
            for shard in Plan(resolve({"scenarios": scenarios}, folder / "results")).shards.values():
                simulate(shard, folder / "results")  # here, since a process for each would take hours
            merged = run_workflow(folder, scenarios)
        (seconds,) = (process["cpu"] for process in merged.processes if process["kind"] == "table")
        print(
            f"  {shards:,}: planned in {planned.wall:.1f} s; "
            f"merged in {seconds:.1f} s and {_peak(merged, 'table'):.0f} MB"
        )


BENCHMARKS = {"default-run": default_run, "scaling": scaling, "many-shards": many_shards}
