"""The old name of core.thinking, until its importers have moved."""
