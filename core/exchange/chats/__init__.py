"""Chat exports. Muse keeps who, when, how many and who spoke last, never the conversation."""
