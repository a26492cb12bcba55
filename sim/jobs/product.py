"""Make the files of a recipe, by the `make` of its stage, and write their receipt."""

from collections.abc import Iterator
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from sim import files
from sim.code import require_unchanged
from sim.config.loading import resolve
from sim.digests import file_digest
from sim.errors import UserError
from sim.planning.products import receipt_of

Made = Iterator[tuple[str, bytes]]  # each file's path and content


def produce(path: str, stored: list[str], output: Path) -> None:
    """`stored` lists the shards and pieces to read. The receipt has their digests too."""
    recipe = files.read_record(output / path)
    config = resolve({key: recipe[key] for key in ("scenarios", "formats") if key in recipe})
    require_unchanged(config.scenarios[0].game, recipe["code"])
    make = import_module(f"sim.jobs.{recipe['stage']}").make
    for name, content in make(replace(config, output=output), recipe, stored):
        if not (output / path).exists():  # this job outlived its run
            raise UserError(f"a later run has replaced {output / path}")
        files.write(output / name, content)
    digests = {
        key: {name: file_digest(output / name) for name in names}
        for key, names in (("files", recipe["files"]), ("stored", stored))
    }
    files.write(output / receipt_of(path), files.json_bytes({"format": files.FORMAT} | digests))
