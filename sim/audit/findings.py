"""What an audit found, and how it is told."""

from dataclasses import asdict, dataclass, field
from typing import Any

import yaml

from sim.core.keys import Values
from sim.store import layout

# From what a reader sees down to where it came from.
ORDER = (
    "report",
    "checks",
    "figure",
    "comparison",
    "grid",
    "table",
    "exact",
    "experiment",
    "counts",
    "shards",
)
MOST_LISTED = 4  # sound links of one kind; more are only counted


KINDS = {
    "shards": "shards",
    "solved": "exact",
    "answers": "experiment",
    "counts": "counts",
    "tables": "table",
    "grids": "grid",
    "comparisons": "comparison",
    "figures": "figure",
    layout.CHECKS: "checks",
    layout.REPORT: "report",
}


def kind_of(name: str) -> str:
    return KINDS.get(name.partition("/")[0], "table")


@dataclass(frozen=True)
class Link:
    kind: str
    subject: str
    problem: str | None = None


@dataclass
class Findings:
    recipe: Values | None = None
    recipe_id: str | None = None
    links: list[Link] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def add(self, kind: str, subject: str, problem: str | None = None) -> bool:
        self.links.append(Link(kind, subject, problem))
        return problem is None

    @property
    def holds(self) -> bool:
        return not any(link.problem for link in self.links)

    def as_json(self) -> dict[str, Any]:
        links = [asdict(link) for link in self._sorted()]
        return {
            "holds": self.holds,
            "id": self.recipe_id,
            "recipe": self.recipe,
            "links": links,
            "notes": list(dict.fromkeys(self.notes)),
        }

    def recipe_text(self) -> str:
        shown = yaml.safe_dump(
            self.recipe, sort_keys=False, default_flow_style=None, allow_unicode=True, width=110
        )
        return (
            f"Recipe {self.recipe_id or ''}".strip()
            + "\n"
            + "".join(f"  {line}\n" for line in shown.splitlines())
        )

    def chain_text(self) -> str:
        links, lines = self._sorted(), []
        for kind in dict.fromkeys(link.kind for link in links):
            sound = [link.subject for link in links if link.kind == kind and not link.problem]
            if len(sound) > MOST_LISTED and kind != "code":
                sound = [f"{sound[0]} and {len(sound) - 1:,} more"]
            lines += [f"ok      {kind:<11}{subject}" for subject in sound]
            lines += [
                f"FAILED  {kind:<11}{it.subject}: {it.problem}"
                for it in links
                if it.kind == kind and it.problem
            ]
        lines += [f"Note: {note}" for note in dict.fromkeys(self.notes)]
        failed = sum(bool(link.problem) for link in links)
        return "\n".join([*lines, f"Links that fail: {failed}." if failed else "All holds."])

    def _sorted(self) -> list[Link]:
        places = {kind: place for place, kind in enumerate((*ORDER, "config", "code", "run", "replay"))}
        return sorted(dict.fromkeys(self.links), key=lambda link: places[link.kind])
