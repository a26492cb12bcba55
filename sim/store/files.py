"""Writing files so that nobody ever reads half of one."""

import json
import secrets
from pathlib import Path
from typing import Any

from sim.core.errors import UserError
from sim.store import layout

FORMAT = 2  # of every stored file; docs/outputs.md lists the versions
PARTIAL = ".cardodds-partial"


def write(path: Path, content: bytes) -> None:
    """Write under a name of this writer's own, then rename: an orphan of a killed run may write too."""
    partial = path.with_name(f".{secrets.token_hex(8)}{PARTIAL}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        partial.write_bytes(content)
        partial.replace(path)
    except OSError as error:
        raise UserError(f"cannot write {path}: {error.strerror}") from None
    finally:
        partial.unlink(missing_ok=True)


def partials(output: Path) -> list[Path]:
    """What killed writers left behind."""
    found = [path for folder in sorted(layout.OWN) for path in (output / folder).rglob(f".*{PARTIAL}")]
    return [*found, *output.glob(f".*{PARTIAL}")]


def json_bytes(value: Any) -> bytes:
    return (json.dumps(value, indent=1) + "\n").encode()


def parse_record(text: str | bytes, path: Path) -> dict[str, Any]:
    """A stored JSON object, of a format that this release can read."""
    try:
        record = json.loads(text)
        newer = record["format"] > FORMAT
    except (ValueError, KeyError, TypeError, RecursionError):
        raise UserError(f"{path} is damaged: its description cannot be read") from None
    if newer:
        raise UserError(f"{path} has format {record['format']}, from a newer release; upgrade cardodds")
    return record


def read_record(path: Path) -> dict[str, Any]:
    try:
        return parse_record(path.read_bytes(), path)
    except FileNotFoundError:
        raise UserError(f"{path} is missing") from None
    except OSError as error:
        raise UserError(f"{path} cannot be read: {error.strerror}") from None
