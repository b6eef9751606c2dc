"""A mind's work: tasks, letters, projects, agents and the conversation to resume."""
