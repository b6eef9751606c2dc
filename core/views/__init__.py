"""Pages and rows for every front end: the `Page` types, their builders, and plain-text and JSON output."""
