"""What the dialect means where a row of its table cannot say it."""
