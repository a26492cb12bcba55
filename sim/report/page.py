"""Put the page together."""

import base64
from dataclasses import dataclass
from importlib import import_module
from typing import Any
from urllib.parse import quote

import jinja2
import polars as pl

from sim import layout, wording
from sim.checks import FALSE_ALARMS
from sim.code import versions
from sim.config.models import Config
from sim.digests import PACKAGE
from sim.figures import sweeps
from sim.figures.recipes import figure_recipe, recipe_id
from sim.figures.saving import render
from sim.games import module
from sim.games.base import Values
from sim.study import Study
from sim.wording import Estimate

FEW = 4  # scenarios in a chapter; of more, only the first starts unfolded


@dataclass(frozen=True)
class Chapter:
    title: str
    text: Any  # the template's macros, `findings` and `body`
    studies: list[Study]
    sweeps: list[Study]


class Page:
    """What templates may ask for, as `page`."""

    def __init__(self, config: Config, figure_recipes: dict[str, Values]) -> None:
        self.config, self.recipes = config, figure_recipes
        self.studies = [Study.load(config, scenario) for scenario in config.scenarios]
        checks = pl.read_csv((config.output / layout.CHECKS).read_bytes(), schema_overrides=_CHECK_TYPES)
        self.checks = {row["scenario"]: row for row in checks.to_dicts()}
        self._shown: set[tuple[str, str]] = set()
        self._templates = jinja2.Environment(
            loader=jinja2.FileSystemLoader(PACKAGE),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            lstrip_blocks=True,
        )
        words = {
            each.__name__: each for each in (wording.number, wording.counted, wording.listing, wording.spans)
        }
        self._templates.filters |= words | {"commas": "{:,}".format, "link": quote}
        self._templates.globals |= {"page": self, "layout": layout, "Estimate": Estimate}

    def html(self) -> str:
        names = dict.fromkeys(study.rules.CHAPTER for study in self.studies)
        return self._templates.get_template("report/page.html").render(
            chapters=[self._chapter(name) for name in names], versions=versions(), false_alarms=FALSE_ALARMS
        )

    def _chapter(self, name: str) -> Chapter:
        helpers, ours = import_module(name), [study for study in self.studies if name == study.rules.CHAPTER]
        plain = [study for study in ours if not study.members]
        template = self._templates.get_template("/".join([*name.split(".")[1:], "chapter.html"]))
        members = [member for study in ours for member in study.members]
        text = template.make_module({"studies": plain, "members": members, "h": helpers})
        return Chapter(helpers.TITLE, text, plain, [study for study in ours if study.members])

    def unfolded(self, study: Study) -> bool:
        beside = [each for each in self.studies if each.rules.CHAPTER == study.rules.CHAPTER]
        return len(beside) <= FEW or study is beside[0] or bool(study.members)

    def cite(self, study: Study, figure: str) -> str:
        """The figure's recipe id. From now on it counts as shown."""
        self._shown.add((study.name, figure))
        return recipe_id(self._recipe(study, figure))

    def unshown(self, study: Study) -> list[str]:
        return [figure for figure in study.figures if (study.name, figure) not in self._shown]

    def image(self, study: Study, figure: str) -> str:
        if "png" in self.config.formats:
            png = (self.config.output / layout.figure(study.name, figure, "png")).read_bytes()
        else:
            png = render(study, self._recipe(study, figure), "png")
        return f"data:image/png;base64,{base64.b64encode(png).decode()}"

    def data(self, study: Study, figure: str) -> str:
        """The CSV file that a figure's numbers come from."""
        if detail := study.rules.DRAWN_FROM.get(figure):
            return layout.detail(study.name, detail, "csv")
        return layout.comparison(study.name) if "difference" in figure else layout.table(study.name, "csv")

    def grids(self, study: Study) -> str:
        return (self.config.output / layout.grid(study.name)).read_text("utf-8")

    def headlines(self, sweep: Study) -> tuple[str, list[tuple[str, Estimate]]]:
        """What the sweep measures first, and its value for each member."""
        shared, rows = sweeps.leading(sweep, sweeps.headlines(sweep))
        measure = module(sweep.scenario.game, "figures").HEADLINE + (f" ({shared})" if shared else "")
        return measure, [(row["setting"], Estimate.of(row)) for row in rows.to_dicts()]

    def _recipe(self, study: Study, figure: str) -> Values:
        return figure_recipe(self.recipes[study.name], figure, study.data)


_CHECK_TYPES = {"scenario": pl.String, "worst_z": pl.Float64}
