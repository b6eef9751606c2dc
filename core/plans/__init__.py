"""Goals, interests, ideas and reminders. The date reader is imported late, since a launch only lists them."""
