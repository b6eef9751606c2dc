"""Long, rough use of real processes, outside the quick tests: `make soak`."""
