"""Work out one piece of a task."""

from typing import Any

from sim.jobs import job

snakemake: Any  # Snakemake puts the job here

with job(snakemake.log[0]):
    from sim.jobs.task import work

    work(snakemake.params.piece, snakemake.params.folder)
