"""Write report.html."""

from sim import files, layout
from sim.config.models import Config
from sim.games.base import Values
from sim.jobs.product import Made
from sim.report.page import Page


def make(config: Config, recipe: Values, stored: list[str]) -> Made:
    sources = [files.read_record(config.output / path) for path in recipe["sources"]]
    figures = {source["name"]: source for source in sources if source["stage"] == "figures"}
    yield layout.REPORT, Page(config, figures).html().encode()
