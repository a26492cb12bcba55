"""Trace a figure, a table or a results folder back to its shards, config and code, and verify each link."""
