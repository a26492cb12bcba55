"""Drawing that knows no game: charts, heatmaps and their style."""
