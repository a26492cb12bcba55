"""Drawing that knows no game: sheets, heatmaps, charts, and saving with a recipe inside."""
