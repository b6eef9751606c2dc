"""The /muse commands."""
