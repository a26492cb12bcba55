"""The player's best strategy, and what a round is worth under it."""
