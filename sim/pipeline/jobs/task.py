"""Work out one piece of a task."""

from pathlib import Path

import polars as pl

from sim.compute.solving import work
from sim.core.errors import UserError
from sim.games.base import Task
from sim.pipeline.code import require_unchanged
from sim.pipeline.pieces import Piece, piece_path
from sim.store import files, storage


def run(piece: Piece, output: Path) -> None:
    task = piece.task
    require_unchanged(piece.game, {task.module: piece.header["code"]})
    stored = StoredPieces(output, piece.inputs)
    frame = work(
        piece.game, task, piece.arguments, {need.function: stored.table(need) for need in task.needs}
    )
    files.write(output / piece.path, storage.parquet_bytes(frame, piece.header))


class StoredPieces:
    """Pieces, each read by what it says that it holds, once that is found to be what its name says."""

    def __init__(self, output: Path, paths: list[str]) -> None:
        try:
            self._pieces = [storage.read_described(output / path) for path in paths]
            for path, (header, _) in zip(paths, self._pieces, strict=True):
                if "function" not in header or piece_path(header) != path:
                    raise UserError(f"{output / path} is foreign, or repeats another file")
        except UserError as error:
            raise UserError(f"{error}; delete it and run again") from None

    def table(self, task: Task) -> pl.DataFrame:
        found = [
            frame
            for arguments in task.pieces
            for header, frame in self._pieces
            if (header["function"], header["rules"], header["arguments"])
            == (task.function, task.rules, arguments)
        ]
        if len(found) != len(task.pieces):
            raise UserError(f"the pieces of {task.function} for these rules are not all on record")
        return pl.concat(found)
