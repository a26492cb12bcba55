# Takes: the plan.
# Makes: shards/, solved/ and answers/. Their paths hold digests of all that they depend on, so a
# file that exists is never out of date.


rule shard:
    output:
        cardodds.path("shards/{game}/{part}/{span}.parquet"),
    log:
        cardodds.path("logs/{game}.{part}.{span}.log"),
    priority: cardodds.urgency
    group:
        "shards"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=megabytes(cardodds.shard),
        runtime=minutes(cardodds.shard),
    params:
        shard=cardodds.shard,
        folder=cardodds.output,
    script:
        "../scripts/shard.py"


rule task:
    input:
        ancient(cardodds.needs),
    output:
        cardodds.path("{store,solved|answers}/{game}/{piece}.parquet"),
    log:
        cardodds.path("logs/{store}.{game}.{piece}.log"),
    priority: cardodds.urgency
    group:
        "tasks"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=megabytes(cardodds.piece),
        runtime=minutes(cardodds.piece),
    params:
        piece=cardodds.piece,
        folder=cardodds.output,
    script:
        "../scripts/task.py"
