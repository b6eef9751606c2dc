"""The dashboard: a Textual app over the core."""
