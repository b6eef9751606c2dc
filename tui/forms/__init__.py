"""Forms and questions: where the user types more than a key."""
