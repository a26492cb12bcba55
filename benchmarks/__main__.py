"""Run all the benchmarks, or those that are named: `make bench ONLY="dealer seeding"`."""

import os
import sys
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from platform import python_version

os.environ["POLARS_MAX_THREADS"] = "1"

BENCHMARKS = {
    name: benchmark
    for module in iter_modules([str(Path(__file__).parent)])
    if module.name != "__main__"
    for name, benchmark in getattr(import_module(f"benchmarks.{module.name}"), "BENCHMARKS", {}).items()
}

if unknown := set(sys.argv[1:]) - set(BENCHMARKS):
    sys.exit(f"no benchmark {', '.join(sorted(unknown))}; there are {', '.join(BENCHMARKS)}")
print(f"Python {python_version()}, {os.cpu_count()} cores. Times are CPU seconds unless they say otherwise.")
for name in sys.argv[1:] or BENCHMARKS:
    print(f"\n{name}: {(BENCHMARKS[name].__doc__ or '').splitlines()[0]}", flush=True)
    BENCHMARKS[name]()
