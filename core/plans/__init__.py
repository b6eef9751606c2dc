"""Goals, interests, ideas and reminders. The date parser is imported late, since a launch only lists them."""
