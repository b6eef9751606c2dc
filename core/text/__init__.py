"""Text helpers for every area: folding, Han ranges, the tokeniser and stop list, dates and counts in words."""
