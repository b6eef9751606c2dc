"""What a mind does with what it holds: recall, dreams, upkeep and wakes. It joins People, review and search."""
