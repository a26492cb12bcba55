"""Safe writes, files that say what they hold, and where they lie."""
