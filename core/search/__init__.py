"""The full-text index over every kind of record, `find`, and the embedding model."""
