"""The Feed: articles, what was dismissed, and the brief that says what it should be about."""
