"""Questions that are answered at once: what the package `cardodds` and the one-line commands share."""

from sim.asking.question import Question, scenario_of

__all__ = ["Question", "scenario_of"]
