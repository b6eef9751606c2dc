"""Plain words: telling them from commands, and offering what they could be kept as."""
