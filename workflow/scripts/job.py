"""Do the work of one rule: a shard, a piece, a product, or a batch of them."""

from typing import Any

from sim.pipeline.jobs import job, run

snakemake: Any  # Snakemake puts the job here

with job(snakemake.log[0]):
    run(snakemake.params.jobs, snakemake.params.folder)
