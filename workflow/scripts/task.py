"""Work out one piece of a task."""

from typing import Any

from sim.jobs import logged
from sim.jobs.task import work

snakemake: Any  # Snakemake puts the job here

with logged(snakemake.log[0]):
    work(snakemake.params.piece, snakemake.params.folder)
