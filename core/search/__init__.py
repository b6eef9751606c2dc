"""The full-text index over every kind of record, and `find`."""
