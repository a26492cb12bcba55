# Takes: shards/, solved/ and answers/.
# Makes: the files of each recipe (counts, tables, grids, comparisons, figures, checks.csv and report.html),
# and in a batch also small shards and pieces.


# A rule for each, since wildcards cannot give each scenario its own list of figures.
for work in cardodds.rules:

    rule:
        name:
            work.title
        input:
            cardodds.begun,
            cardodds.outdates(work),
            ancient(cardodds.paths(work.inputs)),
        output:
            cardodds.paths(work.outputs),
        log:
            cardodds.log(work),
        priority: cardodds.priority(work)
        group:
            work.group
        conda:
            "../envs/jobs.yaml"
        resources:
            mem_mb=megabytes(work),
            runtime=minutes(work),
        params:
            jobs=cardodds.jobs(work),
            folder=cardodds.output,
        script:
            "../scripts/job.py"
