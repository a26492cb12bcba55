"""Simulate one shard."""

from typing import Any

from sim.jobs import job

snakemake: Any  # Snakemake puts the job here

with job(snakemake.log[0]):
    from sim.jobs.shard import simulate

    simulate(snakemake.params.shard, snakemake.params.folder)
