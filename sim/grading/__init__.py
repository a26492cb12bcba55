"""Hold someone's own grid of results against the exact values."""
