"""A mind joined to the rest of Muse: to People, the review queue and search."""
