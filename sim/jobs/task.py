"""Work out one piece of a task."""

from pathlib import Path

import polars as pl

from sim import files, storage
from sim.code import require_unchanged
from sim.errors import UserError
from sim.games import module
from sim.planning.tasks import Piece


def work(piece: Piece, output: Path) -> None:
    task = piece.task
    require_unchanged(piece.game, {task.module: piece.header["code"]})
    rules = module(piece.game, "rules").Rules.model_validate(task.rules)
    needs = {
        need.function: stacked([each for each in piece.needs if each.task == need], output)
        for need in task.needs
    }
    frame = getattr(module(piece.game, task.module), task.function)(rules, **piece.arguments, **needs)
    files.write(output / piece.path, storage.parquet_bytes(frame, piece.header))


def stacked(pieces: list[Piece], output: Path) -> pl.DataFrame:
    try:
        return pl.concat(storage.read(output / piece.path, piece.header) for piece in pieces)
    except UserError as error:
        raise UserError(f"{error}; delete it and run again") from None
