"""What each kind of job does. A module of this package makes the jobs of the stage that it is named for."""

import gc
import sys
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path

from sim.core.errors import UserError
from sim.pipeline.plan import Job
from sim.pipeline.products import Product


def run(jobs: Iterable[Job], output: Path) -> None:
    for each in jobs:
        import_module(f"{__name__}.{'product' if isinstance(each, Product) else each.stage}").run(
            each, output
        )


@contextmanager
def job(log: str) -> Iterator[None]:
    """A script's whole life. A failure leaves its cause in the log; a user's mistake has no traceback."""
    # Most jobs are short and mostly imports, where collecting garbage takes a third of the time.
    gc.set_threshold(200_000)
    try:
        yield
    except Exception as error:
        cause = f"cardodds: {error}" if isinstance(error, UserError) else traceback.format_exc()
        with suppress(OSError):  # the cause may be a full disk
            Path(log).write_text(f"{cause}\n", "utf-8")
        sys.exit(cause)
    gc.freeze()  # spares the last collection, at exit
