"""The Muse library."""
