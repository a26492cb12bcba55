# The workflow lies where the Snakemake catalogue looks for it.
workflow.include("workflow/Snakefile", overwrite_default_target=True)
