"""Whole stores, in and out: Muse's own JSON, Markdown to read, and Nodecode's two files."""
