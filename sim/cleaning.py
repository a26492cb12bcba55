"""Find the pipeline's own files that a config no longer needs. A file is its own by name or by receipt."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from sim import files, layout, storage
from sim.digests import SHORT, file_digest
from sim.errors import UserError
from sim.jobs.recipe import own_files
from sim.planning.plan import Plan
from sim.planning.products import RECEIPT
from sim.planning.shards import NAME

_DIGEST = rf"\.[0-9a-f]{{{SHORT}}}"
_OWN = re.compile(
    rf"shards/\w+/[\w-]+{_DIGEST}/{NAME.pattern}"
    rf"|(solved|answers)/\w+/\w+{_DIGEST}\.parquet"
    rf"|recipes/[^/]+/[a-z]+{_DIGEST}(\.receipt)?\.json"
)


def unneeded(plan: Plan) -> list[Path]:
    _refuse_anothers(plan)
    output, needed = plan.config.output, set(plan.targets)
    paths = (path for folder in (*layout.STORES, "recipes") for path in (output / folder).rglob("*.*"))
    own = {name for path in paths if _OWN.fullmatch(name := path.relative_to(output).as_posix())}
    for name in [name for name in own if name.endswith(RECEIPT)]:
        with suppress(UserError):
            receipt = files.read_record(output / name)
            made = [file for file in own_files(receipt) if (output / file).is_file()]
            if needed.intersection(made):
                # A result that stays keeps its chain, also if it is of other seeds, until a run replaces it.
                needed |= {
                    name,
                    name.replace(RECEIPT, ".json"),
                    *made,
                    *_with_needs(output, receipt["stored"]),
                }
            else:  # a result that its user has since edited is that user's file
                own.update(file for file in made if file_digest(output / file) == receipt["files"][file])
    # Receipts go last, so that a clean-up that is cut short can be finished.
    names = sorted(own - needed, key=lambda name: (name.startswith("recipes/"), name))
    return [*files.partials(output), *(output / name for name in names)]


def _with_needs(output: Path, stored: Iterable[str]) -> Iterator[str]:
    for name in stored:
        yield name
        if not name.startswith("shards/"):
            with suppress(UserError):
                yield from _with_needs(output, storage.read_header(output / name)["needs"])


def _refuse_anothers(plan: Plan) -> None:
    config = plan.config
    for path in sorted(config.output.glob("runs/*.json"))[-1:]:
        run = files.read_record(path)
        if run["config_file"] != config.file and run["recipes"] != list(plan.recipes):
            maker = os.path.relpath(config.output.resolve() / run["config_file"])
            raise UserError(
                f"{config.output} was last made from {maker}; clean with that config, or run this one first"
            )


def delete(paths: list[Path], output: Path) -> None:
    for path in paths:
        path.unlink(missing_ok=True)
        with suppress(OSError):  # stops at the first folder that holds anything else
            for folder in path.relative_to(output).parents[:-1]:
                (output / folder).rmdir()
