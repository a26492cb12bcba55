# Snakemake reads this profile on every run, and it overrides --profile: keep only what every run needs here.

# Paths and recipes hold digests of all that a file depends on, so nothing rests on .snakemake/.
rerun-triggers: [mtime]
# cardodds locks the output folder itself, with a lock that does not outlive a killed run.
nolock: true
# A file appears whole or not at all, so what a failed or killed job finished is worth keeping.
keep-incomplete: true
ignore-incomplete: true
# Jobs all take one core, so the default scheduler, which starts a solver for each round, gains nothing.
scheduler: greedy
