"""Make the files of one recipe."""

from typing import Any

from sim.jobs import logged
from sim.jobs.product import produce

snakemake: Any  # Snakemake puts the job here

with logged(snakemake.log[0]):
    produce(*snakemake.params.recipe, snakemake.params.folder)
