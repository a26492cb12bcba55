"""Put one recipe in place."""

from typing import Any

from sim.jobs import logged
from sim.jobs.recipe import replace

snakemake: Any  # Snakemake puts the job here

with logged(snakemake.log[0]):
    replace(*snakemake.params.recipe, snakemake.params.folder)
