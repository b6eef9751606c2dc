"""Memories with their links, subjects, fading, merging and dreams."""
