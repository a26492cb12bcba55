"""Write report.html."""

from sim.games.study import Study
from sim.pipeline.jobs.product import Made, Order
from sim.report.page import Page
from sim.store import layout
from sim.store.figure_recipes import figure_recipes


def make(order: Order) -> Made:
    config, sources = order.config, order.sources
    studies = [order.study(scenario) for scenario in config.scenarios]
    drawn = {recipe["name"]: recipe for recipe in sources.recipes.values() if recipe["stage"] == "figures"}
    recipes = {
        study.name: figure_recipes(drawn[study.name], study.figures, study.tables) for study in studies
    }

    def stored_png(study: Study, figure: str) -> bytes:
        return sources.read(layout.figure(study.name, figure, "png"))

    page = Page(config, studies, sources.checks(), recipes, stored_png if "png" in config.formats else None)
    yield layout.REPORT, page.html().encode()
