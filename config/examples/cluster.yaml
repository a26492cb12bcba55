# yaml-language-server: $schema=../schema.json
# Do the simulation and the exact solver still agree at six decimals? Sized for a cluster:
# snakemake --profile profiles/slurm --configfile config/examples/cluster.yaml

seeds: 1-20

scenarios:
  - name: holdem
    game: holdem
    trials: 5e9
    opponents: 1-9

  - name: dealer
    game: blackjack_dealer
    trials: 1e11
