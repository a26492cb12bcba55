"""From a scenario to its counts, exact values and tables, in this process and with no files.

The pipeline's jobs call the same functions, a shard or a piece at a time, so the two cannot disagree.
"""

from sim.compute.counting import count, counts, pooled
from sim.compute.progress import Progress, quietly
from sim.compute.solving import seconds, solve
from sim.compute.tables import assemble, grids, study, table, tabulate

__all__ = [
    "Progress",
    "assemble",
    "count",
    "counts",
    "grids",
    "pooled",
    "quietly",
    "seconds",
    "solve",
    "study",
    "table",
    "tabulate",
]
