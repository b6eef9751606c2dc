"""The lines of a chat that are worth a note: ranking them, listing them and keeping them."""
