"""Make the files of one recipe."""

from typing import Any

from sim.jobs import job

snakemake: Any  # Snakemake puts the job here

with job(snakemake.log[0]):
    from sim.jobs.product import produce

    path, stored = snakemake.params.recipe
    produce(path, stored, snakemake.params.folder)
