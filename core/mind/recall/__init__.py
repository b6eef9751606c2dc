"""Recall: ranking a mind's memories against a question, on top of the search index."""
