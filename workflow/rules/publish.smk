# Takes: shards/, solved/ and answers/.
# Makes: recipes/, and from each recipe its files: counts, tables, grids, comparisons, figures,
# checks.csv and report.html.


rule recipe:
    output:
        cardodds.path(r"recipes/{scenario}/{recipe,[a-z]+\.[0-9a-f]+}.json"),
    log:
        cardodds.path("logs/{scenario}.{recipe}.log"),
    priority: 1000
    localrule: True
    conda:
        ENVIRONMENT
    params:
        recipe=cardodds.recipe,
        folder=cardodds.output,
    script:
        "../scripts/recipe.py"


# One rule for each product, since wildcards cannot give each scenario its own list of figures.
for product in cardodds.plan.products:

    rule:
        name:
            product.title
        input:
            cardodds.paths([product.recipe_path, *product.inputs]),
        output:
            cardodds.paths(product.outputs),
        log:
            cardodds.path(f"logs/{product.name}.{product.stage}.log"),
        priority: 1000
        group:
            product.group
        conda:
            ENVIRONMENT
        resources:
            mem_mb=megabytes(product),
            runtime=minutes(product),
        params:
            recipe=(product.recipe_path, product.stored),
            folder=cardodds.output,
        script:
            "../scripts/product.py"
