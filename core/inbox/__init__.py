"""The folder that a phone writes to, and the calendar file that it reads."""
