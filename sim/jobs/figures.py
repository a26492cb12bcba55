"""Draw a scenario's figures, and write its comparison."""

from sim import layout, storage
from sim.config.models import Config
from sim.figures.recipes import figure_recipe
from sim.figures.saving import render
from sim.games.base import Values
from sim.jobs.product import Made
from sim.study import Study


def make(config: Config, recipe: Values, stored: list[str]) -> Made:
    study = Study.load(config, config.scenarios[0])
    if study.other:
        yield layout.comparison(study.name), storage.csv_bytes(study.difference)
    for name in study.figures:
        for kind in config.formats:
            yield (
                layout.figure(study.name, name, kind),
                render(study, figure_recipe(recipe, name, study.data), kind),
            )
