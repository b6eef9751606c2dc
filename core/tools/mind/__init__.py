"""The `mind_*` tools."""
