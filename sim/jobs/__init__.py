"""What each kind of job does. The workflow's scripts only unpack a job and call one of these."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sim.errors import UserError


@contextmanager
def logged(log: str) -> Iterator[None]:
    """On failure, leave the cause in the job's log. A user's mistake is told without a traceback."""
    try:
        yield
    except Exception as error:
        cause = f"cardodds: {error}" if isinstance(error, UserError) else traceback.format_exc()
        with suppress(OSError):  # the cause may be a full disk
            Path(log).write_text(f"{cause}\n", "utf-8")
        sys.exit(cause)
