"""Run all the benchmarks, or those that are named: `make bench ONLY="dealer seeding"`."""

import os
import sys
from platform import python_version

os.environ["POLARS_MAX_THREADS"] = "1"

from benchmarks import blackjack, holdem, patterns, pipeline

BENCHMARKS = {
    "same-error": holdem.same_error,
    "holdem-pipeline": holdem.through_the_pipeline,
    "ranges": holdem.ranges,
    "dealer": blackjack.dealer,
    "seeding": blackjack.seeding,
    "patterns": patterns.thirteen_cards,
    "vectors": holdem.vector_instructions,
    "default-run": pipeline.default_run,
    "scaling": pipeline.scaling,
    "many-shards": pipeline.many_shards,
}

if unknown := set(sys.argv[1:]) - set(BENCHMARKS):
    sys.exit(f"no benchmark {', '.join(sorted(unknown))}; there are {', '.join(BENCHMARKS)}")
print(f"Python {python_version()}, {os.cpu_count()} cores. Times are CPU seconds unless they say otherwise.")
for name in sys.argv[1:] or BENCHMARKS:
    print(f"\n{name}: {(BENCHMARKS[name].__doc__ or '').splitlines()[0]}", flush=True)
    BENCHMARKS[name]()
