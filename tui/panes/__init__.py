"""The five panes, and what they share."""
