# snakemake --profile profiles/slurm, or cardodds run --profile profiles/slurm
# Every job asks for memory and time by its own size, and for more on each retry.
executor: slurm
jobs: 100
retries: 2
latency-wait: 60

# default-resources:
#   slurm_account: my-account
#   slurm_partition: my-partition
# slurm-qos: my-qos

# Without Slurm accounting, sacct never reports a job done:
# slurm-status-command: squeue

# One cluster job runs this many shards, tasks or scenarios. The Slurm plugin runs them one after another,
# so keep `cores` at 1: the job then asks for one CPU and the sum of their times.
cores: 1
group-components:
  shards: 32
  tasks: 8
  tables: 16
  figures: 8
