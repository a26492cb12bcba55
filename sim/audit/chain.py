"""Follow recipes through a results folder. All paths in them are relative, so it may have been moved."""

from contextlib import suppress
from pathlib import Path

from sim.audit.findings import Findings
from sim.config.loading import resolve
from sim.core.digests import digest, file_digest
from sim.core.errors import UserError
from sim.core.keys import Values
from sim.core.versions import versions
from sim.games.scenario import Scenario
from sim.pipeline.code import SHARED, WHOLE, code_digest
from sim.pipeline.jobs.table import tabulate
from sim.pipeline.merging import merge
from sim.pipeline.products import RECEIPT, receipt_of
from sim.pipeline.shards import parts_of
from sim.store import files, layout, storage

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


def code_differences(game: str, recorded: Values) -> dict[str, str]:
    """For each stage whose installed code is not the recorded one, what differs."""
    installed = {stage: code_digest(game, stage) if stage in SHARED | WHOLE else None for stage in recorded}
    return {
        stage: f"the installed code is {code}, not {recorded[stage]}"
        for stage, code in installed.items()
        if code != recorded[stage]
    }


def version_notes(recorded: Values) -> list[str]:
    changed = {name: then for name, then in recorded.items() if versions().get(name) != then}
    return [f"made with {name} {then}; installed is {versions().get(name)}" for name, then in changed.items()]


class Chain:
    def __init__(self, root: Path, findings: Findings, check_code: bool = True) -> None:
        self.root, self.findings, self.check_code = root, findings, check_code
        self.seen: set[str] = set()

    def recipes(self, pattern: str = "*/*.json") -> list[str]:
        found = (self.root / "recipes").glob(pattern)
        return sorted(
            path.relative_to(self.root).as_posix() for path in found if not path.name.endswith(RECEIPT)
        )

    def maker_of(self, name: str) -> tuple[str, Values] | None:
        for path in self.recipes():
            with suppress(UserError):
                if name in (recipe := files.read_record(self.root / path)).get("files", ()):
                    return path, recipe
        return None

    def follow(self, path: str, only: list[str] | None = None, upstream: bool = True) -> None:
        """Verify a recipe and the files that it made (or `only` some), then all that they came from."""
        if path in self.seen:
            return
        self.seen |= {path, receipt_of(path)}
        recipe, receipt = self.record("config", path), self.record("config", receipt_of(path))
        if recipe is None:
            return
        if not self.findings.add("config", path, None if f".{digest(recipe)}." in path else "changed"):
            return
        self.seen.update(recipe["files"])
        if receipt is None:
            return
        made, stored = receipt.get("files", {}), receipt.get("stored", {}) if upstream else {}
        sound = [self.file(name, made.get(name)) for name in (recipe["files"] if only is None else only)]
        sound += [self.file(name, stored[name]) for name in stored]
        if upstream:
            scenario = resolve({"scenarios": recipe["scenarios"]}).scenarios[0]
            if stored and all(sound):
                self._recount(scenario, recipe, list(stored))
            self._code(scenario.game, recipe)
            for source in recipe["sources"]:
                self.follow(source)

    def record(self, kind: str, name: str) -> Values | None:
        try:
            return files.read_record(self.root / name)
        except UserError as error:
            self.fail(kind, name, error)
            return None

    def fail(self, kind: str, name: str, error: UserError) -> None:
        self.findings.add(kind, name, str(error).removeprefix(f"{self.root / name} ").removeprefix("is "))

    def file(self, name: str, expected: str | None) -> bool:
        self.seen.add(name)
        path = self.root / name
        problem = (
            "missing"
            if not path.is_file()
            else None
            if file_digest(path) == expected
            else "changed or damaged"
        )
        return self.findings.add(kind_of(name), name, problem)

    def _recount(self, scenario: Scenario, recipe: Values, stored: list[str]) -> None:
        """Do the sums again: a receipt could have been rewritten along with its files."""
        counts_path, table_path = layout.counts(scenario.name), layout.table(scenario.name)
        try:
            shards = [name for name in stored if name.startswith("shards/")]
            counts = merge(scenario, parts_of(scenario, recipe["code"]["kernel"]), shards, self.root)
            if not counts.equals(storage.read(self.root / counts_path)):
                self.findings.add("counts", counts_path, "it is not the sum of its shards")
            if "measures" not in code_differences(scenario.game, recipe["code"]):
                solved = [storage.read(self.root / name) for name in stored if name.startswith("solved/")]
                table = tabulate(scenario, counts, next((each for each in solved if "exact" in each), None))
                csv_path = layout.table(scenario.name, "csv")
                if not table.equals(storage.read(self.root / table_path)):
                    self.findings.add("table", table_path, "it does not follow from its counts")
                if storage.csv_digest(table) != file_digest(self.root / csv_path):
                    self.findings.add("table", csv_path, "it does not follow from its counts")
        except (UserError, OSError) as error:
            self.findings.add("counts", counts_path, str(error))

    def _code(self, game: str, recipe: Values) -> None:
        self.findings.notes += version_notes(recipe["versions"])
        differences = code_differences(game, recipe["code"])
        for stage, code in recipe["code"].items() if self.check_code else ():
            owner = "" if stage in WHOLE else f"{game} "
            self.findings.add("code", f"{owner}{stage} {code}", differences.get(stage))

    def name_run(self, path: str) -> None:
        """Tell of the first run on record that had this recipe, and so this code."""
        for file in sorted((self.root / "runs").glob("*.json")):
            with suppress(UserError, KeyError):
                run = files.read_record(file)
                if path in run["recipes"]:
                    dirty = " with uncommitted changes" if run["dirty"] else ""
                    commit = f"commit {run['commit']}{dirty}" if run["commit"] else "no commit on record"
                    self.findings.add("run", f"runs/{file.name}: {run['started']} on {run['host']}, {commit}")
                    return
        self.findings.notes.append("no run record has this recipe, so its commit is unknown")
