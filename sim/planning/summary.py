"""A plan in words: its scenarios, its jobs and their rough cost."""

from sim.config.models import Scenario
from sim.planning.plan import Plan
from sim.planning.products import Product
from sim.wording import counted, spans


def summary(plan: Plan) -> str:
    config = plan.config
    lines = [f"Output: {config.output}; figures as {', '.join(config.formats)}", ""]
    for scenario in config.scenarios:
        lines += _described(plan, scenario)
    return "\n".join([*lines, "", f"In all: {size(plan, plan.products)}."])


def _described(plan: Plan, scenario: Scenario) -> list[str]:
    extras = [] if scenario.exact else ["no exact values"]
    extras += [f"compared with {scenario.compare_with}"] if scenario.compare_with else []
    heading = (
        f"{scenario.name}: {scenario.game}, {scenario.trials:,} trials a seed, seeds {spans(scenario.seeds)}"
    )
    lines = ["; ".join([heading, *extras])]
    for each in scenario.members or [scenario]:
        rows = len(next(iter(each.rules.rows().values())))
        shards = sum(path in plan.shards for path in plan.tables[each.name].stored)
        unsolved = (
            "; no solver applies, so no exact values" if each.exact and not each.rules.solution() else ""
        )
        name = f"{each.name}: " if scenario.members else ""
        lines.append(f"  {name}{each.rules.describe()}")
        lines.append(f"    {counted(rows, 'row')} in {counted(shards, 'shard')}{unsolved}")
    return lines


def size(plan: Plan, products: list[Product]) -> str:
    """The size of the plan's shards and pieces and of these products, and how much is still to do."""
    output = plan.config.output
    jobs = {path: job.seconds for stored in (plan.shards, plan.pieces) for path, job in stored.items()}
    jobs |= {product.receipt_path: product.seconds for product in products}
    left = [seconds for path, seconds in jobs.items() if not (output / path).exists()]
    trials = sum(shard.stop - shard.start for shard in plan.shards.values())
    whole = (
        f"{trials:,} trials in {counted(len(plan.shards), 'shard')}; "
        f"{counted(len(jobs), 'job')}, about {_duration(sum(jobs.values()))} of CPU time"
    )
    return (
        whole
        if len(left) == len(jobs)
        else f"{whole}; {len(left):,} still to do, about {_duration(sum(left))}"
    )


def _duration(seconds: float) -> str:
    for unit, length in (("day", 86400), ("hour", 3600), ("minute", 60)):
        if seconds >= 2 * length:
            return counted(round(seconds / length), unit)
    return counted(round(seconds), "second")
