"""The shell front end."""
