"""The report: a frame that knows no game, around the chapters that the games bring."""
