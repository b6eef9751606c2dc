"""What fills the Feed from the web, and picks by the user's goals, interests and Feed brief."""
