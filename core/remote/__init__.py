"""What the owner may do from afar, whichever messenger carries it."""
