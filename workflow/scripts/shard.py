"""Simulate one shard."""

from typing import Any

from sim.jobs import logged
from sim.jobs.shard import simulate

snakemake: Any  # Snakemake puts the job here

with logged(snakemake.log[0]):
    simulate(snakemake.params.shard, snakemake.params.folder)
