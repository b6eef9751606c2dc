"""Fetching feeds and pages, and reading them. Nothing here knows the store."""
