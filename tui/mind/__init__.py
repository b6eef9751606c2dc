"""The mind screen, with its tabs, rows and filter."""
