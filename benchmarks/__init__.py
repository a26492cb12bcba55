"""`make bench`: ratios against peers and baselines, measured side by side. See docs/performance.md."""
