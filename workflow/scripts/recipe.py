"""Put one recipe in place."""

from typing import Any

from sim.jobs import job

snakemake: Any  # Snakemake puts the job here

with job(snakemake.log[0]):
    from sim.jobs.recipe import replace

    recipe, path = snakemake.params.recipe
    replace(recipe, path, snakemake.params.folder)
