"""`make bench`: ratios against peers and baselines, measured side by side. docs/performance.md has the last."""
