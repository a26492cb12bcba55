"""Card-game probabilities: the logic behind the cardodds workflow. docs/architecture.md is the map."""

__version__ = "0.1.0"
