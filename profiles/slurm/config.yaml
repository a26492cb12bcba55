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

# One cluster job runs this many shards, tasks or scenarios, on at most `cores` CPUs.
cores: 4
group-components:
  shards: 64
  tasks: 8
  tables: 16
  figures: 8
