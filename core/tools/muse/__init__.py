"""`muse_manage`: goals, interests, ideas, the Feed and reminders."""
