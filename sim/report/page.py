"""Put the page together."""

import base64
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import Any
from urllib.parse import quote

import jinja2

from sim import compute
from sim.config.models import Config
from sim.core import wording
from sim.core.digests import PACKAGE
from sim.core.estimate import Estimate
from sim.core.keys import Values
from sim.core.versions import versions
from sim.games import sweeps
from sim.games.checks import FALSE_ALARMS
from sim.games.saving import render
from sim.games.study import Study
from sim.store import layout
from sim.store.figure_recipes import recipe_id

FEW = 4  # scenarios in a chapter; of more, only the first starts unfolded


@dataclass(frozen=True)
class Chapter:
    title: str
    text: Any  # the template's macros, `findings` and `body`
    studies: list[Study]
    sweeps: list[Study]


class Page:
    """What templates may ask for, as `page`."""

    def __init__(
        self,
        config: Config,
        studies: list[Study],
        checks: dict[str, Values],
        recipes: dict[str, dict[str, Values]],
        stored_png: Callable[[Study, str], bytes] | None = None,
    ) -> None:
        """`checks` are by scenario or member, and `recipes` by scenario and figure.

        Without `stored_png`, figures are drawn for the page.
        """
        self.config, self.studies, self.recipes, self._stored_png = config, studies, recipes, stored_png
        self.checks = {name: {"scenario": name} | check for name, check in checks.items()}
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
        names = dict.fromkeys(
            study.scenario.played.CHAPTER for study in self.studies if study.scenario.played.CHAPTER
        )
        return self._templates.get_template("report/page.html").render(
            chapters=[self._chapter(name) for name in names if name],
            versions=versions(),
            false_alarms=FALSE_ALARMS,
        )

    def _chapter(self, name: str) -> Chapter:
        helpers, ours = (
            import_module(name),
            [study for study in self.studies if name == study.scenario.played.CHAPTER],
        )
        plain = [study for study in ours if not study.members]
        template = self._templates.get_template("/".join([*name.split(".")[1:], "chapter.html"]))
        members = [member for study in ours for member in study.members]
        text = template.make_module({"studies": plain, "members": members, "h": helpers})
        return Chapter(helpers.TITLE, text, plain, [study for study in ours if study.members])

    def unfolded(self, study: Study) -> bool:
        beside = [
            each for each in self.studies if each.scenario.played.CHAPTER == study.scenario.played.CHAPTER
        ]
        return len(beside) <= FEW or study is beside[0] or bool(study.members)

    def cite(self, study: Study, figure: str) -> str:
        """The figure's recipe id. From now on it counts as shown."""
        self._shown.add((study.name, figure))
        return recipe_id(self._recipe(study, figure))

    def unshown(self, study: Study) -> list[str]:
        return [figure for figure in study.figures if (study.name, figure) not in self._shown]

    def image(self, study: Study, figure: str) -> str:
        if self._stored_png:
            png = self._stored_png(study, figure)
        else:
            png = render(study, self._recipe(study, figure), "png")
        return f"data:image/png;base64,{base64.b64encode(png).decode()}"

    def data(self, study: Study, figure: str) -> str:
        """The CSV file that a figure's numbers come from."""
        if figure in study.scenario.plotted(study.other.scenario if study.other else None):
            return layout.figure(study.name, figure, "csv")
        if detail := study.scenario.played.DRAWN_FROM.get(figure):
            return layout.detail(study.name, detail, "csv")
        return layout.comparison(study.name) if "difference" in figure else layout.table(study.name, "csv")

    def grids(self, study: Study) -> str:
        return compute.grids(study.scenario, study.table)

    def headlines(self, sweep: Study) -> tuple[str, list[tuple[str, Estimate]]]:
        """What the sweep measures first, and its value for each member."""
        shared, rows = sweeps.leading(sweep, sweeps.headlines(sweep))
        measure = sweep.scenario.played.answers().HEADLINE + (f" ({shared})" if shared else "")
        return measure, [(row["setting"], Estimate.of(row)) for row in rows.to_dicts()]

    def _recipe(self, study: Study, figure: str) -> Values:
        return self.recipes[study.name][figure]
