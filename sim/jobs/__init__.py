"""What each kind of job does. The workflow's scripts only unpack a job and call one of these."""

import gc
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sim.errors import UserError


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
