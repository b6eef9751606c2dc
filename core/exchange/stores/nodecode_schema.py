"""The paths, version and fields of Nodecode's files, shared by their reader and writer."""

STATE = "muse/state.json"
MEMORY = "wechat/memory.json"
VERSION = 1

# For each array of state.json: its id prefix, and its fields besides id, created, updated and revision.
ARRAYS = {
    "goals": ("goal", ("title", "description", "criteria", "deadline", "status", "progress", "note", "closed")),
    "topics": ("topic", ("title", "rationale", "expires")),
    "ideas": ("idea", ("title", "rationale", "goal_id", "sources")),
    "feed": ("feed", ("key", "title", "content", "sources", "why", "goal_id", "topic_id", "position", "feedback")),
    "reminders": ("reminder", ("text", "due", "status", "delivered", "resolution", "resolved", "goal_id")),
}
