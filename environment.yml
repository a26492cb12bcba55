# From the repository's root: conda env create -f environment.yml && conda activate cardodds
# conda-forge has no Snakemake, so conda gives Python, and pip installs the lock that make uses.
name: cardodds
# Packages name their channel, since conda 26.7 takes `nodefaults` for one and fails.
channels:
  - conda-forge
dependencies:
  - conda-forge::python=3.11
  - conda-forge::pip
  - pip:
      - -r requirements.lock
      - -e .
