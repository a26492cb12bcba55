"""From a config to the files that it asks for. Nothing here imports numba, polars or matplotlib."""
