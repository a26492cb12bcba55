"""File locks. The system drops them when their holder dies, so none outlives a `kill -9`."""

import fcntl
from pathlib import Path
from typing import IO


def lock(path: Path, wait: bool = True) -> IO[str]:
    """Take the lock on `path` until the returned file is closed; BlockingIOError if not to `wait`."""
    file = path.open("a")
    try:
        fcntl.flock(file, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
    except OSError:
        file.close()
        raise
    return file
