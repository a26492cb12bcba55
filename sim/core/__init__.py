"""What knows no game and no file: cards, random streams, statistics, compiling, and reading typed values."""
