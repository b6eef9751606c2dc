"""Work that runs without being asked: the periodic jobs, the notifier, and the loop of `muse watch`."""
