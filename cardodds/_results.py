"""Stored results."""

from os import PathLike

from sim.pipeline.stored import Results


def load(folder: str | PathLike[str] = "results") -> Results:
    """The results that a run stored in `folder`. Each file is verified as it is read.

    >>> results = load("results")
    >>> results.names[:3]
    ['dealer', 'player', 'river']
    >>> results.table("player", "actions").columns[:2]
    ['hand', 'upcard']
    """
    return Results(folder)
