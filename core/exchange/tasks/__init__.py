"""To-do lists in and out: Taskwarrior, todo.txt and iCalendar."""
