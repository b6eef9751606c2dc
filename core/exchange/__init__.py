"""Files in and out: reading them as people save them, and one module for each format."""
