# config → plan → shards → counts → tables → figures → report. See docs/architecture.md.

import sys

sys.path.insert(0, workflow.basedir)

from sim.workflow import Workflow, megabytes, minutes

# No `configfile:` directive: Snakemake would merge files, and read 3:2 as 182.
settings = workflow.config_settings
cardodds = Workflow(workflow.overwrite_configfiles, settings.config, settings.config_args)
ENVIRONMENT = f"{workflow.basedir}/environment.yml"


rule all:
    input:
        cardodds.paths(cardodds.plan.targets),
    localrule: True


include: "workflow/rules/simulate.smk"
include: "workflow/rules/publish.smk"


onstart:
    cardodds.start()


onsuccess:
    cardodds.finish("finished", log)


onerror:
    cardodds.finish("failed", log)
