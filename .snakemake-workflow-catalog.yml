usage:
  mandatory-flags:
    desc: The jobs import the package cardodds, so install it beside Snakemake first. See docs/clusters.md.
  software-stack-deployment:
    conda: true
    apptainer: false
    apptainer+conda: false
  report: true
