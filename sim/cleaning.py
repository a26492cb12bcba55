"""Find the pipeline's own files that a config no longer needs. A file is its own by name or by receipt."""

import re
from contextlib import suppress
from pathlib import Path

from sim import files, layout
from sim.digests import SHORT, file_digest
from sim.errors import UserError
from sim.jobs.recipe import own_files
from sim.planning.plan import Plan
from sim.planning.shards import NAME

_DIGEST = rf"\.[0-9a-f]{{{SHORT}}}"
_OWN = re.compile(
    rf"shards/\w+/[\w-]+{_DIGEST}/{NAME.pattern}"
    rf"|(solved|answers)/\w+/\w+{_DIGEST}\.parquet"
    rf"|recipes/[^/]+/[a-z]+{_DIGEST}(\.receipt)?\.json"
)


def unneeded(plan: Plan) -> list[Path]:
    output, needed = plan.config.output, set(plan.targets)
    paths = (path for folder in (*layout.STORES, "recipes") for path in (output / folder).rglob("*.*"))
    own = {name for path in paths if _OWN.fullmatch(name := path.relative_to(output).as_posix())}
    for name in [name for name in own if name.startswith("recipes/")]:
        with suppress(UserError):
            record = files.read_record(output / name)
            if name in needed:
                needed.update(record.get("stored", ()))  # what a current table was merged from
            elif "stored" in record:  # a result that its user has since edited is that user's file
                made = (file for file in own_files(record) if (output / file).is_file())
                own.update(file for file in made if file_digest(output / file) == record["files"][file])
    # Receipts go last, so that a clean-up that is cut short can be finished.
    names = sorted(own - needed, key=lambda name: (name.startswith("recipes/"), name))
    return [*files.partials(output), *(output / name for name in names)]


def delete(paths: list[Path], output: Path) -> None:
    for path in paths:
        path.unlink(missing_ok=True)
        with suppress(OSError):  # stops at the first folder that holds anything else
            for folder in path.relative_to(output).parents[:-1]:
                (output / folder).rmdir()
