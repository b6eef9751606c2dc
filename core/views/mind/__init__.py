"""Pages and rows for a mind's records."""
