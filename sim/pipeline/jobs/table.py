"""From a scenario's shards and exact values to its counts, tables and grids; or join a sweep's tables."""

from sim import compute
from sim.games.study import under_swept_keys
from sim.pipeline.jobs.product import Made, Order
from sim.pipeline.jobs.task import StoredPieces
from sim.pipeline.merging import merge
from sim.pipeline.schemas import validate_table, with_columns_of_today
from sim.pipeline.shards import parts_of
from sim.store import layout


def make(order: Order) -> Made:
    scenario, name = order.scenario, order.scenario.name
    if scenario.members:
        tables = [order.sources.table(layout.table(each.name)) for each in scenario.members]
        table = under_swept_keys(scenario, tables)
        yield from ((layout.table(name, kind), table) for kind in layout.TABLE_KINDS)
        return
    shards = [path for path in order.stored if path.startswith("shards/")]
    counts = merge(scenario, parts_of(scenario, order.recipe["code"]["kernel"]), shards, order.output)
    yield layout.counts(name), counts
    pieces = StoredPieces(order.output, [path for path in order.stored if not path.startswith("shards/")])
    study = compute.assemble(scenario, with_columns_of_today(counts, scenario.rules.counted()), pieces.table)
    validate_table(scenario, study.table)
    yield layout.grid(name), compute.grids(scenario, study.table).encode()
    for kind in layout.TABLE_KINDS:
        yield layout.table(name, kind), study.table
        yield from ((layout.detail(name, each, kind), rows) for each, rows in study.details.items())
