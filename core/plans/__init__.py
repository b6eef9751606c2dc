"""Goals, interests, ideas and reminders."""
