"""Put a recipe in place. This job is frequent, so it imports little."""

from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Any

from sim import files, layout
from sim.errors import UserError


def replace(recipe: dict[str, Any], path: str, output: Path) -> None:
    """Write the recipe, once the stage's other recipes and all that they made are gone."""
    others = sorted((output / path).parent.glob(f"{recipe['stage']}.*.json"))
    stale = list(recipe["files"])
    for other in others:
        with suppress(UserError):
            stale += own_files(files.read_record(other))
    for file in [*(output / name for name in stale), *others]:
        file.unlink(missing_ok=True)
    files.write(output / path, files.json_bytes(recipe))


def own_files(record: dict[str, Any]) -> list[str]:
    """The files that a recipe or receipt lists. It is read from disk, so it may not point elsewhere."""
    paths = [PurePosixPath(name) for name in record.get("files", ()) if isinstance(name, str) and name]
    places = (*layout.NAMED, layout.CHECKS, layout.REPORT)
    return [
        str(path) for path in paths if path.parts[:1] and path.parts[0] in places and ".." not in path.parts
    ]
