"""All the jobs of one config."""

from math import ceil
from pathlib import PurePosixPath

from sim.config.models import Config, Scenario
from sim.errors import UserError
from sim.planning import products
from sim.planning.products import Product
from sim.planning.shards import Part, Shard, parts_of, shards_of
from sim.planning.tasks import Piece, details_of, solution_of

MOST_SHARDS = 100_000


class Plan:
    """Paths are relative to the config's output folder."""

    def __init__(self, config: Config) -> None:
        self.config = config
        self.parts: dict[str, Part] = {}
        self.shards: dict[str, Shard] = {}
        self.pieces: dict[str, Piece] = {}
        self._room = MOST_SHARDS
        self.tables = {scenario.name: self._table(scenario) for scenario in config.simulated}
        for sweep in (scenario for scenario in config.scenarios if scenario.members):
            self.tables[sweep.name] = products.sweep_table(
                sweep, [self.tables[m.name] for m in sweep.members]
            )
        shown = [products.figures(config, scenario, self.tables) for scenario in config.scenarios]
        shown.append(products.checks(config, self.tables))
        self.products = [*self.tables.values(), *shown, products.report(config, shown)]
        self.recipes = {product.recipe_path: product.recipe for product in self.products}

    def _table(self, scenario: Scenario) -> Product:
        shards: list[Shard] = []
        for part in parts_of(scenario):
            part = self.parts.setdefault(part.folder, part)
            self._room -= len(scenario.seeds) * ceil(
                scenario.trials / (scenario.shard_trials or part.usual_size)
            )
            if self._room < 0:
                raise UserError(
                    f"scenario {scenario.name!r}: the config would need more than {MOST_SHARDS:,} shards, "
                    "which is the limit; raise shard_trials, or ask for fewer trials or seeds"
                )
            shards += shards_of(scenario, part, self.config.output)
        pieces = [piece for each in (solution_of(scenario), *details_of(scenario).values()) for piece in each]
        self.shards |= {shard.path: shard for shard in shards}
        self.pieces |= {each.path: each for piece in pieces for each in piece.with_all_needs()}
        return products.table(scenario, shards, pieces)

    def shard(self, path: str) -> Shard:
        """Any shard of a planned part: a cluster node plans anew, and may see more finished shards."""
        shard = Shard.named(self.parts[str(PurePosixPath(path).parent)], PurePosixPath(path).name)
        assert shard is not None
        return shard

    @property
    def targets(self) -> list[str]:
        """Every file: Snakemake would not miss an intermediate one while the final ones exist."""
        outputs = (path for product in self.products for path in product.outputs)
        return [*self.shards, *self.pieces, *self.recipes, *outputs]
