# From the repository's root: conda env create -f environment.yml && conda activate cardodds
# conda-forge has no Snakemake, so conda gives Python, and pip installs the lock that make uses.
name: cardodds
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - pip
  - pip:
      - -r requirements.lock
      - -e .
