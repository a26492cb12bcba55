"""The config: from a YAML file as people type it to checked scenarios."""
