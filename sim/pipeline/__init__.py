"""All that knows of paths and digests: the plan, its jobs, runs and their results."""
