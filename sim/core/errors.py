"""The one error that is shown to users without a traceback."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager


class UserError(ValueError):
    """Something that the user can mend. The message names the cause."""


@contextmanager
def plainly() -> Iterator[None]:
    """End the program with such an error's message alone."""
    try:
        yield
    except UserError as error:
        sys.exit(f"cardodds: {error}")
