"""Digests of values, files and source code. None depends on where the project lies."""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

PACKAGE = Path(__file__).resolve().parent
SHORT = 16  # hex digits: enough to tell a project's files apart, and still readable in a path


def digest(value: Any) -> str:
    """The digest of anything that JSON can hold."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:SHORT]


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def source_digest(files: Iterable[Path]) -> str:
    """The digest of some of the package's files: their relative paths and their contents."""
    return digest({file.relative_to(PACKAGE).as_posix(): file_digest(file) for file in files})
