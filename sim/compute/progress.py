"""How a computation tells of its progress."""

from collections.abc import Callable

Progress = Callable[[str, float], None]  # told the stage, and the share of it that is done


def quietly(stage: str, share: float) -> None:
    """Progress that nobody watches."""
