"""The /mind commands."""
