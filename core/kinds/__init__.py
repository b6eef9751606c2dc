"""Showing, editing, forgetting and purging a record of any kind, and the actions that proposals carry out."""
